"""Exact values and reviews, as `twenty48 solve` and `twenty48 review` give them."""

import json
from typing import Any

from numpy.typing import ArrayLike

from . import _native
from ._basics import Odds, Path, Size
from ._native import Board, Game, Record


def solve(
    size: Size | None = None,
    *,
    formation: str | None = None,
    goal: int | None = None,
    shift: bool = False,
    spawn: Odds | None = None,
    board: Board | ArrayLike | None = None,
) -> dict[str, Any]:
    """Solves a board of up to nine cells, or a 4x4 endgame, and gives the fields of `twenty48 solve --json`.

    `formation` is a drawing or a name, such as "block", "t" or "free8", as for `--formation`.

    `value` is the expected score or, with `goal`, the chance of that tile: of `board`, or else of a new game. `moves`
    has each move's. The table is kept in the cache. One of more than 500 MB is left to the command line.
    """
    return dict(json.loads(_native.solve(size, formation, goal, shift, spawn, board)))


def review(game: Game | Record | Path, *, level: str | None = None, goal: int | None = None) -> dict[str, Any]:
    """Reviews a game, a record or a file, and gives the fields of `twenty48 review --json`.

    `level` is novice, casual, strong or best; by default it is the one that fits the game.
    """
    game = game.record() if isinstance(game, Game) else game
    return dict(json.loads(_native.review(game if isinstance(game, Record) else Record.load(game), level, goal)))
