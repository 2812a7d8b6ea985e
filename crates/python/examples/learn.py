"""Teaches an agent 3x3 by temporal-difference learning, and ranks it beside two built-in players.

    python crates/python/examples/learn.py

The agent rates the board after a slide by a weight for each row and each 2x2 square, in all eight symmetries.
"""

import gymnasium
import numpy as np
from numpy.typing import NDArray

import twenty48

GAMES, STEPS, RATE = 256, 3000, 0.004
cells = np.arange(9).reshape(3, 3)
views = [np.rot90(side, turns) for side in (cells, cells.T) for turns in range(4)]
# Three patterns of four cells, each with its own table of 16^4 weights.
patterns = np.array([[view.ravel()[[0, 1, 2, 3]], view.ravel()[[3, 4, 5, 0]], view[:2, :2].ravel()] for view in views])
weights = np.zeros(3 * 16**4)


def places(boards: NDArray[np.uint8]) -> NDArray[np.int64]:
    """Where each board's 24 weights are."""
    ranks = boards.reshape(*boards.shape[:-2], 9).astype(np.int64)
    found: NDArray[np.int64] = ranks[..., patterns] @ 16 ** np.arange(4) + 16**4 * np.arange(3)
    return found.reshape(*boards.shape[:-2], -1)


def rate(boards: NDArray[np.uint8]) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Each move's value, and the places of its afterstate."""
    afterstates, rewards, legal = twenty48.afterstates(boards)
    found = places(afterstates)
    return np.where(legal, rewards + weights[found].sum(axis=-1), -np.inf), found


def agent(boards: NDArray[np.uint8]) -> NDArray[np.int64]:
    moves: NDArray[np.int64] = rate(boards)[0].argmax(axis=1)
    return moves


envs = gymnasium.make_vec("twenty48/Game-v0", GAMES, size=3)
boards = envs.reset(seed=1_000_000)[0]
last, is_playing = places(boards), np.zeros(GAMES, np.bool_)
for _ in range(STEPS):
    values, found = rate(boards)
    # An afterstate is worth what the next move gets, or nothing if the game is lost.
    errors = is_playing * (np.maximum(values.max(axis=1), 0) - weights[last].sum(axis=1))
    np.add.at(weights, last, RATE * errors[:, None])
    moves = values.argmax(axis=1)
    last, is_playing = found[np.arange(GAMES), moves], np.isfinite(values.max(axis=1))
    boards = envs.step(moves)[0]

rivals = [twenty48.arena(name, games=100, size=3) for name in ("random", "network")]
print(twenty48.compare(rivals[0], twenty48.arena(agent, games=100, size=3, batch=100), rivals[1]))
