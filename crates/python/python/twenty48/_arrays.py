"""Many boards at once. They are arrays of ranks, of type uint8, whose last two axes are rows and columns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._basics import Ranks, checked_ranks, rank_array, tile_array

# Python sees Ctrl-C between two such runs.
BOARDS_A_CALL = 1 << 16
TILES = np.array([0] + [1 << rank for rank in range(1, _native.MAX_RANK + 1)], np.int64)


class Afterstates(NamedTuple):
    """What each move does, before any new tile. The axis of length 4 is in the order of `Direction`."""

    ranks: Ranks
    """Of shape (..., 4, rows, columns). An illegal move leaves the board as it was."""
    rewards: NDArray[np.int64]
    """The points gained, of shape (..., 4)."""
    legal: NDArray[np.bool_]
    """Of shape (..., 4)."""


def afterstates(ranks: ArrayLike) -> Afterstates:
    """Slides one board or any number of them, of shape (..., rows, columns), in all four directions."""
    boards = checked_ranks(ranks)
    *batch, rows, columns = boards.shape
    rules = _native.Rules((rows, columns))
    flat = boards.reshape(-1, rows * columns)
    after = np.empty((len(flat), 4, rows, columns), np.uint8)
    rewards, legal = np.empty((len(flat), 4), np.int64), np.zeros((len(flat), 4), np.bool_)
    for first in range(0, len(flat), BOARDS_A_CALL):
        run = slice(first, first + BOARDS_A_CALL)
        _native.fill_afterstates(
            rules, first, flat[run].ravel(), after[run].ravel(), rewards[run].ravel(), legal[run].ravel()
        )
    return Afterstates(after.reshape(*batch, 4, rows, columns), rewards.reshape(*batch, 4), legal.reshape(*batch, 4))


class Symmetries(NamedTuple):
    """Every rotation and reflection of boards: eight, or four if they are not square. The first changes nothing."""

    ranks: Ranks
    """Of shape (..., views, rows, columns)."""
    moves: NDArray[np.int64]
    """Of shape (..., views): what each given move is in each view. By default, of shape (4, views), for all four."""
    order: NDArray[np.int64]
    """Of shape (views, 4). If `values` has a number for each move, `values[..., order]` has them for each view."""


def symmetries(ranks: ArrayLike, moves: ArrayLike = (0, 1, 2, 3)) -> Symmetries:
    """Turns and mirrors one board or any number of them, of shape (..., rows, columns), and their moves."""
    boards, given = checked_ranks(ranks), np.asarray(moves)
    if given.dtype.kind not in "iu" or ((given < 0) | (given > 3)).any():
        raise ValueError("moves are whole numbers, 0 to 3 for up, right, down and left")
    turns = range(0, 4, 1 if boards.shape[-2] == boards.shape[-1] else 2)
    views = [np.rot90(side, -turn, axes=(-2, -1)) for side in (boards, boards[..., ::-1]) for turn in turns]
    # The moves go round clockwise, so a mirror reverses their order, and a turn shifts it.
    turned = np.array([(sign * np.arange(4) + turn) % 4 for sign in (1, -1) for turn in turns], np.int64)
    return Symmetries(np.stack(views, axis=-3), turned.T[given], turned.argsort(axis=1))


def to_ranks(tiles: ArrayLike) -> Ranks:
    """Tiles' values as exponents of 2: 2048 is 11, and an empty cell stays 0."""
    array = tile_array(tiles)
    if array.dtype.kind not in "iuf":
        raise TypeError(f"tiles are numbers, not {array.dtype}")
    ranks = np.minimum(np.searchsorted(TILES, array), _native.MAX_RANK)
    wrong = np.argwhere(TILES[ranks] != array)
    if len(wrong) > 0:
        place = tuple(wrong[0].tolist())
        raise ValueError(
            f"{array[place]} at {place} is not a tile: tiles are 2, 4, 8 and so on, and 0 is an empty cell"
        )
    return np.asarray(ranks, np.uint8)


def to_tiles(ranks: ArrayLike) -> NDArray[np.int64]:
    """Ranks as tiles' values: 11 is 2048, and an empty cell stays 0."""
    array = rank_array(ranks)
    if array.max(initial=0) > _native.MAX_RANK:
        raise ValueError(f"ranks are at most {_native.MAX_RANK}, not {array.max()}")
    return np.asarray(TILES[array])
