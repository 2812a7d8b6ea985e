"""What the native half needs of Python: moves, errors, and checks on what people pass."""

from __future__ import annotations

import enum
import operator
import os
from collections.abc import Sequence
from typing import SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Board

Size: TypeAlias = SupportsIndex | Sequence[int] | str
Odds: TypeAlias = dict[int, float] | dict[int, int] | str
Move: TypeAlias = SupportsIndex | str
Path: TypeAlias = str | os.PathLike[str]
Ranks: TypeAlias = NDArray[np.uint8]

MAX_CELLS = 64


class Direction(enum.IntEnum):
    """A move. Its number is also the environment's action, and its place among a board's afterstates."""

    __module__ = "twenty48"

    UP = 0
    RIGHT = 1
    DOWN = 2
    LEFT = 3

    def __str__(self) -> str:
        return self.name.lower()

    def __format__(self, spec: str) -> str:
        return format(self.value if spec.endswith("d") else str(self), spec)

    @classmethod
    def _missing_(cls, value: object) -> Direction | None:
        return cls.__members__.get(value.upper()) if isinstance(value, str) else None


class IllegalMoveError(ValueError):
    """The move would change nothing."""

    __module__ = "twenty48"


class PlayerError(RuntimeError):
    """A player in the arena raised an exception, took too long, or chose no legal move for `board`.

    In the exam, `seed` is None.
    """

    __module__ = "twenty48"

    def __init__(self, message: str, seed: int | None, board: Board) -> None:
        super().__init__(message, seed, board)
        self.seed = seed
        self.board = board

    def __str__(self) -> str:
        return str(self.args[0])


def name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def whole(name: str, value: SupportsIndex, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if isinstance(value, bool) or not least <= number <= most:
        raise ValueError(f"{name} must be a number from {least:,} to {most:,}, not {value}")
    return number


def tile_array(tiles: ArrayLike) -> NDArray[np.generic]:
    array = np.asarray(tiles)
    if array.dtype == np.uint8:
        # A 2 or a 4 is both a tile and a rank, so a mix-up would otherwise pass unseen.
        raise TypeError("an array of uint8 holds ranks, not tiles: use Board.from_ranks, to_tiles or Player.choose")
    return array


def spell_tiles(tiles: ArrayLike) -> str:
    """As text, so that the one reader of boards names any fault."""
    try:
        array = tile_array(tiles)
    except ValueError:
        return str(tiles)  # Its rows differ in length.
    if array.ndim > 2 or array.size > MAX_CELLS:
        raise ValueError(f"an array of shape {array.shape} is not one board")
    return str(array.tolist())


def rank_array(ranks: ArrayLike) -> Ranks:
    if isinstance(ranks[0] if isinstance(ranks, list | tuple) and ranks else ranks, Board):
        raise TypeError("this takes ranks, not a Board: pass board.ranks, or give arena() a batch for it to pass them")
    array = np.asarray(ranks)
    if array.dtype != np.uint8:
        raise TypeError(
            f"ranks are an array of uint8, not of {array.dtype}: "
            "use to_ranks for tiles such as 2048, or np.array(ranks, np.uint8) for ranks such as 11"
        )
    return array


def checked_ranks(ranks: ArrayLike) -> Ranks:
    array = rank_array(ranks)
    if array.ndim < 2:
        raise ValueError(f"boards have the shape (..., rows, columns), not {array.shape}")
    cells = array.shape[-2] * array.shape[-1]
    if array.ndim > 2 and array.size and cells < array.shape[-3] < 2 * cells + 16 and (array.sum(axis=-3) == 1).all():
        raise ValueError("these are one-hot planes, not ranks: pass planes.argmax(axis=-3).astype(np.uint8)")
    return array


def one_board_of_ranks(ranks: ArrayLike) -> Ranks:
    array = rank_array(ranks)
    if array.ndim != 2:
        raise ValueError(f"a board has the shape (rows, columns), not {array.shape}")
    return np.ascontiguousarray(array)
