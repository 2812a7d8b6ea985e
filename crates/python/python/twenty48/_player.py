"""The built-in players."""

import numbers
import os
import secrets
import warnings
from collections.abc import Sequence
from typing import Any, final

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._basics import Direction, Odds, Path, Ranks, Size, checked_ranks, whole
from ._native import Board

MAX_THREADS = 1024


def players(size: Size = 4) -> dict[str, dict[str, float]]:
    """The built-in players for a size of board, strongest first, each with its settings' defaults."""
    return {
        name: {setting: int(value) if is_whole else value for setting, value, is_whole in settings}
        for name, settings in _native.players(_native.Rules(size))
    }


@final
class Player:
    """A built-in AI: `Player("expectimax", depth=3)`. Without a name, it is the strongest for each board.

    `time_ms` replaces its depth or simulations. `weights` is a file for `network`, and `stages` says where each later
    stage of a TDL2048 file starts. `spawn` gives the odds that it expects, and `seed` fixes its own randomness; in
    the arena, the games decide both. `threads` is every core by default. `players()` lists the other settings.
    """

    __module__ = "twenty48"
    _loaded: _native.Choice | None = None

    def __init__(
        self,
        name: str | None = None,
        *,
        time_ms: float | None = None,
        weights: Path | None = None,
        stages: Sequence[int] | None = None,
        spawn: Odds | None = None,
        seed: int | None = None,
        threads: int | None = None,
        **settings: float,
    ) -> None:
        for setting, value in settings.items():
            if not isinstance(value, numbers.Real):
                raise TypeError(f"{setting} must be a number, not {value!r}")
        if stages is not None and weights is None:
            raise ValueError("stages describe a file of weights, and none is given")
        self._name, self._time_ms, self._settings, self._spawn = name, time_ms, settings, spawn
        self._path = None if weights in (None, "embedded") else os.path.abspath(weights or "")
        self._stages = None if stages is None else ",".join(map(str, stages))
        self._threads = None if threads is None else whole("threads", threads, 1, MAX_THREADS)
        self._seed = secrets.randbits(53) if seed is None else whole("seed", seed, 0, _native.MAX_SEED)
        self._thinkers: dict[tuple[int, int, int], _native.Thinker] = {}
        try:
            self._choice().check(_native.Rules(4, spawn))
        except ValueError:
            # Some settings exist only on larger boards.
            if not set(settings) & set(players(8).get(name or "", ())) - set(players(4).get(name or "", ())):
                raise

    def __init_subclass__(cls) -> None:
        # The arena would play the built-in player, and pass over whatever the subclass changed.
        raise TypeError("Player cannot be subclassed: write a function that calls one")

    def __call__(self, board: Board | ArrayLike) -> Direction:
        """The best move. Raises ValueError if the game is over."""
        for direction in self.values(board):
            return direction
        raise ValueError(f"no move is legal on {Board(board)!r}")

    def values(self, board: Board | ArrayLike) -> dict[Direction, float]:
        """Each legal move's value, best first, as `twenty48 hint` gives them."""
        board = Board(board)
        return dict(self._thinker(*board.shape).values(board, self._take_seeds(1)))

    def choose(self, ranks: ArrayLike) -> NDArray[np.int64]:
        """The best move for each board of a batch. Where none is legal it gives 0, which an environment ignores."""
        return self._rate(ranks)[0]

    def batch_values(self, ranks: ArrayLike) -> NDArray[np.float64]:
        """Each move's value on each board of a batch, of shape (..., 4). An illegal move has minus infinity."""
        return self._rate(ranks)[1]

    def _rate(self, ranks: ArrayLike) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        boards = checked_ranks(ranks)
        *batch, rows, columns = boards.shape
        seed = self._take_seeds(boards.size // (rows * columns))
        moves, values = self._thinker(rows, columns).rate(boards.ravel(), seed)
        return moves.reshape(batch), values.reshape(*batch, 4)

    def __repr__(self) -> str:
        given = {"time_ms": self._time_ms, "weights": self._path, "spawn": self._spawn, **self._settings}
        named = [f"{name}={value!r}" for name, value in given.items() if value is not None]
        return f"Player({', '.join([repr(self._name), *named] if self._name else named)})"

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_loaded": None, "_thinkers": {}}

    def _take_seeds(self, count: int) -> int:
        self._seed += count
        return self._seed - count

    def _choice(self, weights: Ranks | None = None) -> _native.Choice:
        """`weights` stands in for the file, on a machine that does not have it."""
        if self._loaded is None:
            settings = list(self._settings.items())
            self._loaded = _native.Choice(self._name, settings, self._time_ms, self._path, self._stages, weights)
        return self._loaded

    def _recipe(self, rules: _native.Rules, *, for_arena: bool = False) -> _native.Recipe:
        return self._choice().recipe(rules, self._threads or _native.cores(), for_arena)

    def _thinker(self, rows: int, columns: int) -> _native.Thinker:
        # A forked process has none of its parent's threads.
        key = (os.getpid(), rows, columns)
        if key not in self._thinkers:
            recipe = self._recipe(_native.Rules((rows, columns), self._spawn))
            if recipe.caveat:
                warnings.warn(recipe.caveat, stacklevel=3)
            self._thinkers[key] = _native.Thinker(recipe, self._threads or _native.cores())
        return self._thinkers[key]
