"""A very fast 2048: boards in batches, a Gymnasium environment, strong AIs, and an arena for your own."""

import gymnasium as _gymnasium

from . import _native
from ._analysis import review, solve
from ._arena import Comparison, Result, arena, compare, exam, verify
from ._arrays import Afterstates, Symmetries, afterstates, symmetries, to_ranks, to_tiles
from ._basics import Direction, IllegalMoveError, PlayerError
from ._env import GameEnv, VectorGameEnv
from ._native import Board, Game, Record
from ._picture import Sighting, read_picture
from ._player import Player, players
from ._referee import Findings, check_rules
from ._search import Search, network_safety
from ._watch import Watch, watch

__version__ = _native.VERSION
__all__ = [
    "Afterstates",
    "Board",
    "Comparison",
    "Direction",
    "Findings",
    "Game",
    "GameEnv",
    "IllegalMoveError",
    "Player",
    "PlayerError",
    "Record",
    "Result",
    "Search",
    "Sighting",
    "Symmetries",
    "VectorGameEnv",
    "Watch",
    "afterstates",
    "arena",
    "check_rules",
    "compare",
    "exam",
    "network_safety",
    "players",
    "read_picture",
    "review",
    "solve",
    "symmetries",
    "to_ranks",
    "to_tiles",
    "verify",
    "watch",
]

_gymnasium.register("twenty48/Game-v0", entry_point="twenty48:GameEnv", vector_entry_point="twenty48:VectorGameEnv")
