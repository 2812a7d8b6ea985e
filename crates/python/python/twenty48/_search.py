"""Our expectimax around your own model."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._basics import Direction, Odds, Ranks, checked_ranks, name_of, whole
from ._native import Board

MAX_DEPTH = 12
MAX_BOARDS = 1 << 22


@dataclass(frozen=True)
class Search:
    """A player that looks ahead, and asks `rate` what the afterstates at the end of each line are worth.

    `rate` takes ranks of shape (boards, rows, columns), at most `max_boards` of them, and returns a number for each.
    With `rewards`, that is the points still to come, and the search adds those of the moves on the way. Without, it is
    on any scale where higher is better. `lost` is the value of a lost game on that scale.

    `depth` is the most moves looked ahead, and 1 means no search. `spawn` gives the odds that it expects; in the arena,
    the games decide them.
    """

    __module__ = "twenty48"

    rate: Callable[[Ranks], ArrayLike]
    depth: int = 2
    _: KW_ONLY
    rewards: bool = True
    lost: float = 0.0
    spawn: Odds | None = None
    max_boards: int = 1 << 14

    def __post_init__(self) -> None:
        if not callable(self.rate):
            raise TypeError(f"rate must be a function from afterstates to their values, not {self.rate!r}")
        if not math.isfinite(self.lost):
            raise ValueError(f"lost must be a finite number below any value of a live board, not {self.lost}")
        whole("depth", self.depth, 1, MAX_DEPTH)
        whole("max_boards", self.max_boards, 4, MAX_BOARDS)
        _native.Rules(4, self.spawn)

    @property
    def __name__(self) -> str:
        return f"{name_of(self.rate)}, depth {self.depth}"

    def __call__(self, boards: Board | ArrayLike) -> Direction | NDArray[np.int64]:
        """The best move on a board, or on each of an array of ranks."""
        if isinstance(boards, np.ndarray) and boards.dtype == np.uint8:
            return self.choose(boards)
        for direction in self.values(boards):
            return direction
        raise ValueError(f"no move is legal on {Board(boards)!r}")

    def values(self, board: Board | ArrayLike) -> dict[Direction, float]:
        """Each legal move's value, best first."""
        values = self.batch_values(Board(board).ranks)
        order = np.argsort(-values, kind="stable")
        return {Direction(move): float(values[move]) for move in order if values[move] > -np.inf}

    def choose(self, ranks: ArrayLike) -> NDArray[np.int64]:
        """The best move for each board of a batch. Where none is legal it gives 0, which an environment ignores."""
        return np.asarray(self.batch_values(ranks).argmax(axis=-1), np.int64)

    def batch_values(self, ranks: ArrayLike) -> NDArray[np.float64]:
        """Each move's value on each board of a batch, of shape (..., 4). An illegal move has minus infinity."""
        boards = checked_ranks(ranks)
        *batch, rows, columns = boards.shape
        values = _native.search(
            _native.Rules((rows, columns), self.spawn),
            boards.ravel(),
            lambda leaves: self._rated(leaves.reshape(-1, rows, columns)),
            (self.depth, self.max_boards, bool(self.rewards), self.lost),
        )
        return values.reshape(*batch, 4)

    def _rated(self, afterstates: Ranks) -> NDArray[np.float64]:
        values = np.ascontiguousarray(self.rate(afterstates), np.float64)
        if values.shape not in ((len(afterstates),), (len(afterstates), 1)):
            raise ValueError(f"rate must give one value for each of {len(afterstates)} boards, not {values.shape}")
        if not np.isfinite(values).all():
            place = np.isfinite(values).argmin()
            raise ValueError(f"rate gave {values.flat[place]} for {Board.from_ranks(afterstates[place])!r}")
        return values.ravel()


def network_safety(afterstates: ArrayLike) -> NDArray[np.float64]:
    """How our network rates 4x4 afterstates: the chance, from 0 to 1, that it does not lose soon after each."""
    boards = checked_ranks(afterstates)
    if boards.shape[-2:] != (4, 4):
        raise ValueError(f"the network rates boards of shape (4, 4), not {boards.shape[-2:]}")
    return _native.network_safety(boards.ravel()).reshape(boards.shape[:-2])
