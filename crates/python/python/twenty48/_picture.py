"""Boards in pictures."""

import os
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._basics import Path
from ._native import Board


class Sighting(NamedTuple):
    """The board that a picture shows."""

    board: Board
    unsure: list[tuple[int, int]]
    """The row and column, from 0, of each cell that was not read with confidence."""


def read_picture(picture: Path | bytes | ArrayLike) -> Sighting:
    """Finds and reads the board in a screenshot. Raises `ValueError` if there is none.

    `picture` is the path or the bytes of a PNG, JPEG or WebP, or pixels: a Pillow image, or an array of uint8 with
    rows, columns and 3 or 4 channels.
    """
    if isinstance(picture, str | os.PathLike):
        with open(picture, "rb") as file:
            picture = file.read(_native.MAX_PICTURE_BYTES + 1)
    if isinstance(picture, bytes | bytearray | memoryview):
        board, unsure = _native.read_picture(bytes(picture))
    else:
        pixels = np.asarray(picture.convert("RGBA") if hasattr(picture, "convert") else picture)
        if pixels.dtype != np.uint8 or pixels.shape[2:] not in [(3,), (4,)]:
            raise ValueError(f"pixels are uint8 of shape (rows, columns, 3 or 4), not {pixels.dtype} of {pixels.shape}")
        rgba = np.pad(pixels, [(0, 0), (0, 0), (0, 4 - pixels.shape[2])], constant_values=255)
        board, unsure = _native.read_picture(rgba.tobytes(), rgba.shape[1])
    return Sighting(board, [divmod(cell, board.shape[1]) for cell in unsure])
