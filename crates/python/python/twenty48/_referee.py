"""Checks somebody else's environment against the rules, and against the odds of new tiles."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import afterstates, to_ranks
from ._basics import Direction, Odds, Ranks, whole
from ._native import Board

MAX_STEPS = 5_000_000
# Some sixty counts are tested. In a fair game, one is this many standard deviations out in about 1 of 30,000 runs.
MOST_DEVIATIONS = 5.0
# With less variance, a count is too far from a normal one to be judged so.
LEAST_VARIANCE = 25.0
STARTS_TO_READ_BY = 50
STEPS_TO_FIND_MOVES = 400
# The share of a player's moves that are random all the same, so that illegal ones are tried too.
RANDOM_SHARE = 0.002

Reader = Callable[[Any], Ranks]
Flags = NDArray[np.bool_]


@dataclass(frozen=True)
class Findings:
    """What `check_rules` returns. It is true if nothing differs."""

    __module__ = "twenty48"

    differences: dict[str, str]
    """A sentence for each kind of difference: start, slide, illegal, no-tile, extra-tile, end, tile or cell."""
    notes: list[str]
    """How the environment was read, and what is no part of the rules, such as its reward."""

    def __bool__(self) -> bool:
        return not self.differences

    def __repr__(self) -> str:
        verdict = [f"Differs: {sentence}" for sentence in self.differences.values()] or ["Nothing differs."]
        return "\n".join(verdict + self.notes)


def check_rules(
    env: Any,
    steps: int = 50_000,
    *,
    board: Callable[[Any], Board | ArrayLike] | None = None,
    player: Callable[[Board], Any] | None = None,
    spawn: Odds | None = None,
    seed: int = 0,
) -> Findings:
    """Plays an environment that has Gymnasium's `reset` and `step`, and names each way in which it is not 2048.

    An observation may hold tiles or ranks, in rows or flat. For any other, `board` makes a `Board` of it. The actions
    are 0 to 3, in any order. Moves are random, which makes no large tiles, unless `player` chooses them.
    `spawn` gives the odds that new tiles should have.
    """
    steps, odds = whole("steps", steps, STEPS_TO_FIND_MOVES, MAX_STEPS), dict(_native.Rules(4, spawn).odds)
    random, log = np.random.default_rng(seed), Log(env, seed, board)
    for _ in range(STEPS_TO_FIND_MOVES):
        log.step(int(random.integers(4)))
    orders = [list(order) for order in itertools.permutations(Direction)]
    moves = max(orders, key=lambda order: log.played(order).slid_right.sum())
    for _ in range(steps - STEPS_TO_FIND_MOVES):
        if player and random.random() > RANDOM_SHARE and not (position := Board.from_ranks(log.board)).is_over:
            log.step(moves.index(Direction(player(position))))
        else:
            log.step(int(random.integers(4)))

    played, starts = log.played(moves), np.stack([*log.starts, *(log.read(env.reset()[0]) for _ in range(steps // 20))])
    differences: dict[str, str] = {}
    for kind, sentence in [*wrong_starts(starts, odds), *broken_rules(played), *wrong_odds(played, odds)]:
        differences[kind] = f"{differences[kind]} {sentence}" if kind in differences else sentence
    about = (
        f"Checked {steps:,} steps of {len(log.starts):,} games, with tiles up to {1 << int(played.after.max())}. "
        f"The actions were read as {', '.join(map(str, moves))}."
    )
    return Findings(differences, [*remarks(played), about])


class Played(NamedTuple):
    """Each array has an entry for each step."""

    before: Ranks
    moves: NDArray[np.int64]
    after: Ranks
    rewards: NDArray[np.float64]
    ended: Flags
    # By the rules:
    slid: Ranks
    points: NDArray[np.int64]
    legal: Flags
    is_over: Flags

    @property
    def slid_right(self) -> Flags:
        """Whether every tile is where the slide leaves it."""
        return np.asarray(((self.slid == 0) | (self.slid == self.after)).all(axis=(1, 2)))

    @property
    def new_tiles(self) -> Flags:
        return np.asarray((self.slid == 0) & (self.after != 0))

    def example(self, among: Flags) -> str:
        step = int(among.argmax())
        before, after = (Board.from_ranks(boards[step]) for boards in (self.before, self.after))
        move = Direction(int(self.moves[step]))
        return f"in {among.sum():,} of {len(among):,} steps, as when {move} turned {before!r} into {after!r}."


class Log:
    """Steps an environment, and keeps what it did."""

    def __init__(self, env: Any, seed: int, board: Callable[[Any], Board | ArrayLike] | None) -> None:
        self.env = env
        self.steps: list[tuple[Ranks, int, Ranks, float, bool]] = []
        self.starts: list[Ranks] = []
        env.reset(seed=seed)
        self.read: Reader = reader_for(env) if board is None else lambda seen: Board(board(seen)).ranks
        self.restart()

    def restart(self) -> None:
        self.board = self.read(self.env.reset()[0])
        self.starts.append(self.board)
        self.stuck_for = 0

    def step(self, action: int) -> None:
        stepped = self.env.step(action)
        if len(stepped) != 5:
            raise TypeError("step must return five values, as in Gymnasium: wrap an older environment first")
        observation, reward, ended, is_cut, _ = stepped
        before, self.board = self.board, self.read(observation)
        self.steps.append((before, action, self.board, float(reward), bool(ended)))
        # One that misses the end of a game must not hold up the check.
        self.stuck_for = self.stuck_for + 1 if before.tobytes() == self.board.tobytes() else 0
        if ended or is_cut or self.stuck_for > 100:
            self.restart()

    def played(self, moves_of_actions: list[Direction]) -> Played:
        before, actions, after, rewards, ended = map(np.array, zip(*self.steps, strict=True))
        moves = np.array(moves_of_actions, np.int64)[actions]
        slid, points, legal = (each[np.arange(len(moves)), moves] for each in afterstates(before))
        is_over = np.asarray(~afterstates(after).legal.any(axis=1))
        return Played(before, moves, after, rewards, ended, slid, points, legal, is_over)


def reader_for(env: Any) -> Reader:
    """A 2 is the rank 1, and no tile is a 1. So a few new games tell which the observations hold."""
    seen = np.array([np.copy(env.reset()[0]) for _ in range(STARTS_TO_READ_BY)])
    shape = seen[0].squeeze().shape
    shape = (math.isqrt(shape[0]),) * 2 if len(shape) == 1 else shape
    is_grid = len(shape) == 2 and math.prod(shape) == seen[0].size and max(shape) <= 8
    if seen.dtype.kind not in "iuf" or not is_grid or (seen % 1 != 0).any():
        raise ValueError(
            f"an observation of {seen.dtype} and shape {seen[0].shape} is no grid of tiles or ranks: "
            "pass board=, a function that makes a Board of it"
        )
    if (seen % 2 == 1).any():
        return lambda observation: np.array(observation, np.uint8).reshape(shape)
    return lambda observation: to_ranks(np.array(observation, np.int64).reshape(shape))


def wrong_starts(starts: Ranks, odds: dict[int, float]) -> Iterator[tuple[str, str]]:
    is_wrong = (starts != 0).sum(axis=(1, 2)) != 2
    if is_wrong.any():
        example = Board.from_ranks(starts[is_wrong.argmax()])
        yield "start", f"{is_wrong.sum():,} of {len(starts):,} games did not start with two tiles, as {example!r}."
        return
    yield from (("start", f"Starting {sentence}") for sentence in wrong_tiles(starts[starts != 0], odds))
    for name, place in places_on(starts[0]).items():
        if told := deviation(place[starts.nonzero()[1:]], np.full(2 * len(starts), place.mean())):
            yield "start", f"Starting tiles came in {name} {told}"


def wrong_tiles(ranks: Ranks, odds: dict[int, float]) -> Iterator[str]:
    for rank in sorted({*odds, *ranks.tolist()}):
        if rank not in odds:
            yield f"tiles were a {1 << rank}, which the odds do not have, {(ranks == rank).sum():,} times."
        elif told := deviation(ranks == rank, np.full(len(ranks), odds[rank])):
            yield f"tiles were a {1 << rank} {told}"


def places_on(board: Ranks) -> dict[str, Flags]:
    """Each cell, row and column."""
    rows, columns = np.divmod(np.arange(board.size).reshape(board.shape), board.shape[1])
    in_rows = {f"row {row + 1}": rows == row for row in rows[:, 0]}
    in_columns = {f"column {column + 1}": columns == column for column in columns[0]}
    cells = {f"{row}, {column}": in_rows[row] & in_columns[column] for row in in_rows for column in in_columns}
    return cells | in_rows | in_columns


def broken_rules(played: Played) -> Iterator[tuple[str, str]]:
    new_tiles, is_made = played.new_tiles.sum(axis=(1, 2)), played.legal & played.slid_right
    for kind, among, what in [
        ("slide", played.legal & ~played.slid_right, "A tile is not where the slide leaves it"),
        (
            "illegal",
            ~played.legal & (played.before != played.after).any(axis=(1, 2)),
            "An illegal move changed the board",
        ),
        ("no-tile", is_made & (new_tiles == 0), "No new tile appeared after a legal move"),
        ("extra-tile", is_made & (new_tiles > 1), "More than one new tile appeared"),
        ("end", played.is_over & ~played.ended, "A game with no legal move did not end"),
    ]:
        if among.any():
            yield kind, f"{what} {played.example(among)}"


def wrong_odds(played: Played, odds: dict[int, float]) -> Iterator[tuple[str, str]]:
    is_sound = played.legal & played.slid_right & (played.new_tiles.sum(axis=(1, 2)) == 1)
    new, empty = played.new_tiles[is_sound], played.slid[is_sound] == 0
    yield from (("tile", f"New {sentence}") for sentence in wrong_tiles(played.after[is_sound][new], odds))
    places = places_on(played.before[0])
    number = empty.reshape(-1, played.before[0].size).cumsum(axis=1).reshape(empty.shape)
    places["the first empty cell"] = number == 1
    places["the last empty cell"] = number == number[:, -1:, -1:]
    places["a cell that the move had emptied"] = played.before[is_sound] != 0
    for name, place in places.items():
        chances = (empty & place).sum(axis=(1, 2)) / empty.sum(axis=(1, 2))
        if told := deviation((new & place).any(axis=(1, 2)), chances):
            yield "cell", f"New tiles came in {name} {told}"


def deviation(happened: Flags, chances: NDArray[np.float64]) -> str | None:
    """Ends a sentence, if something happened more or less often than luck can explain."""
    count, expected, variance = int(happened.sum()), chances.sum(), (chances * (1 - chances)).sum()
    if abs(count - expected) <= MOST_DEVIATIONS * math.sqrt(max(variance, LEAST_VARIANCE)):
        return None
    return f"{count:,} times, where {expected:,.0f} ± {2 * math.sqrt(variance):,.0f} are expected."


def remarks(played: Played) -> Iterator[str]:
    """An environment may choose its rewards and its episodes, but whoever compares results should know."""
    is_early = played.ended & ~played.is_over
    if is_early.any():
        yield f"An episode ended while a move was legal {played.example(is_early)}"
    is_shaped = played.rewards != played.points
    if is_shaped.any():
        yield f"The reward was not the points gained {played.example(is_shaped)}"
