"""The arena: any player on the same seeds, with the same statistics, as `twenty48 arena`."""

import contextlib
import dataclasses
import json
import numbers
import warnings
from typing import Any, Literal, SupportsIndex

from numpy.typing import ArrayLike

from . import _native, _spread
from ._basics import Odds, Path, Size, name_of, whole
from ._job import Function, Job
from ._native import Board
from ._player import MAX_THREADS, Player
from ._search import Search

MAX_BATCH = 1 << 20
MAX_SECONDS = 1e6
# The games that a Search plays at once, unless it is told otherwise.
SEARCH_BATCH = 1024


class Reached(dict[int, float]):
    def __missing__(self, tile: int) -> float:
        if not isinstance(tile, numbers.Integral) or tile < 2 or tile & (tile - 1):
            raise KeyError(tile)
        return 0.0


class Result:
    """One player's games, as `arena` returns them. It prints as the command line's report."""

    __module__ = "twenty48"

    def __init__(self, report: _native.Report) -> None:
        self._report = report
        fields = self.to_dict()
        self.seeds: list[int] = fields["seeds"]
        self.scores: list[int] = fields["scores"]
        self.max_tiles: list[int] = fields["max_tiles"]
        self.mean_score: float = fields["mean_score"]
        self.ci95: tuple[float, float] | None = fields["ci95"] and tuple(fields["ci95"])
        """The mean's 95% confidence interval, or None for one game."""
        self.reached: dict[int, float] = Reached((int(tile), share) for tile, share in fields["reached"].items())
        """For each tile, the share of games whose largest was at least that."""
        self.illegal_rate: float = fields["illegal_rate"]
        """The share of the answers that were illegal or unreadable."""

    def to_dict(self) -> dict[str, Any]:
        """Every field of `twenty48 arena --json`."""
        return dict(json.loads(self._report.json()))

    def __repr__(self) -> str:
        return self._report.text()


class Comparison:
    """What `compare` returns: each later player against the first, on shared seeds. It prints as a table."""

    __module__ = "twenty48"

    def __init__(self, results: tuple[Result, ...]) -> None:
        self._json, self._text, self.svg = _native.compare([result._report for result in results])
        """A chart of score against the setting that was swept, or else against time per move."""

    def to_dict(self) -> dict[str, Any]:
        """`players` and `comparisons`, as `twenty48 arena --json` gives them."""
        return dict(json.loads(self._json))

    def __repr__(self) -> str:
        return self._text


def compare(baseline: Result, *others: Result) -> Comparison:
    """Says whether each of the others is significantly better or worse than the baseline."""
    if not others or not all(isinstance(result, Result) for result in (baseline, *others)):
        raise TypeError("compare takes two or more results of arena()")
    return Comparison((baseline, *others))


def as_player(player: Player | Function | str) -> Player | Function:
    if not callable(player) and not isinstance(player, str):
        raise TypeError(f"a player is a function, a Player or a player's name, not {player!r}")
    return Player(player) if isinstance(player, str) else player


def exam(player: Player | Function | str, *, batch: int | None = None) -> dict[str, Any]:
    """Scores a player on positions with exact answers, and returns the JSON of `twenty48 exam` as a dict.

    `loss` is the mean chance that its moves give away, in percentage points. `player` and `batch` are as in `arena`.
    """
    player = as_player(player)
    if isinstance(player, Player):
        recipe = player._recipe(_native.Rules(4), for_arena=True)
        return dict(json.loads(_native.exam(recipe, player._threads or _native.cores())))
    if isinstance(player, Search):
        batch = batch or SEARCH_BATCH
    size = None if batch is None else whole("batch", batch, 1, MAX_BATCH)
    return dict(json.loads(_native.exam((player, name_of(player), size), 1)))


def verify(path: Path, *more: Path) -> dict[str, Any]:
    """Checks records, results and folders of them, and returns the JSON of `twenty48 verify` as a dict."""
    return dict(json.loads(_native.verify([path, *more])))


def arena(
    player: Player | Function | str,
    games: int | None = None,
    *,
    seed: SupportsIndex | None = None,
    size: Size | None = None,
    board: Board | ArrayLike | None = None,
    spawn: Odds | None = None,
    goal: int | None = None,
    max_moves: int | None = None,
    stop_at: int | None = None,
    records: Path | None = None,
    results: Path | None = None,
    benchmark: Path | None = None,
    on_illegal: Literal["stop", "forfeit", "retry"] = "stop",
    name: str | None = None,
    batch: int | None = None,
    timeout: float | None = None,
    workers: int | None = None,
    cluster: bool = False,
) -> Result:
    """Plays `games` games, by default 10, of which game i has the seed `seed + i`. They are all from `board`, or on
    `size`, or else on the size of the player's weights, or 4x4.

    `player` is a built-in player or its name, or a function from a `Board` to a move or to a dict of moves'
    values, of which the highest is played. With `batch`, that many games
    are played at once, and the function takes an array of ranks and returns a move for each board. An exception, or a
    call that lasts over `timeout` seconds, raises `PlayerError`. So does an illegal or unreadable move, unless
    `on_illegal` is "forfeit", which ends that game, or "retry", which asks up to ten times before it does.

    `records` is a folder for the games. `results` is a file that gains a line as each game ends; games that it has
    are not played again. `name` is what a function is called there and in reports.

    `benchmark` is a folder. It plays the games of classic-100, and leaves there all that `twenty48 verify` checks.

    A built-in player uses every core, and a function this process, unless `workers` says otherwise. With `cluster`,
    the games go to the Ray cluster that this process has joined.
    """
    player = as_player(player)
    is_built_in = isinstance(player, Player)
    if isinstance(player, Search):
        player, batch = dataclasses.replace(player, spawn=spawn), batch or SEARCH_BATCH
        name = name and f"{name}, depth {player.depth}"
    if benchmark is not None:
        if any(
            given is not None for given in (games, seed, size, board, spawn, goal, max_moves, stop_at, records, results)
        ):
            raise ValueError("a benchmark has its own games, rules, records and results")
        (seed, games), size, records = _native.BENCHMARK, 4, benchmark
    if is_built_in and (name, batch, timeout) != (None, None, None):
        raise ValueError("name, batch and timeout are for your own functions")
    if not is_built_in and (results, benchmark) != (None, None) and name is None:
        raise ValueError("with results or a benchmark, give the function a name, and a new one whenever you change it")
    if not isinstance(name, str | None):
        raise TypeError(f"name must be text, not {name!r}")
    if timeout is not None and not (isinstance(timeout, numbers.Real) and 0.001 <= float(timeout) <= MAX_SECONDS):
        raise ValueError(f"timeout must be a number of seconds from 0.001 to {MAX_SECONDS:.0f}, not {timeout!r}")
    if cluster and workers is not None:
        raise ValueError("a cluster has its own number of workers")
    first = whole("seed", 0 if seed is None else seed, 0, _native.MAX_SEED)
    seeds = range(first, first + whole("games", 10 if games is None else games, 1, _native.Arena.MAX_GAMES))
    start = None if board is None else Board(board, size)
    if size is None:
        size = player._choice().shape if isinstance(player, Player) else 4
    job = Job(
        player,
        name_of(player) if name is None else name,
        _native.Rules(start.shape if start is not None else size, spawn, goal),
        None if max_moves is None else whole("max_moves", max_moves, 1, _native.MAX_SEED),
        stop_at,
        records is not None,
        None if batch is None else whole("batch", batch, 1, MAX_BATCH),
        None if timeout is None else float(timeout),
        start,
        on_illegal,
    )
    if workers is None:
        workers = (
            (player._threads or _native.cores()) if isinstance(player, Player) else _native.cores() if cluster else 1
        )
    workers, on_ray = whole("workers", workers, 1, MAX_THREADS), cluster and _spread.has_ray()

    games_to_play = job.arena(seeds)
    with job.contender() as contender, contextlib.ExitStack() as stack:
        if benchmark is not None:
            results = games_to_play.prepare_benchmark(contender, benchmark)
        scorebook = _native.Scorebook(games_to_play, contender, records, results)
        stack.callback(scorebook.close)
        if isinstance(contender, _native.Recipe) and contender.caveat:
            warnings.warn(contender.caveat, stacklevel=2)
        if on_ray:
            report = _spread.spread(_spread.Cluster(job), scorebook, seeds, job.batch or 1)
        elif is_built_in or workers == 1:
            report = scorebook.play(games_to_play, contender, workers)
        else:
            report = _spread.spread(_spread.Processes(job, min(workers, len(seeds))), scorebook, seeds, job.batch or 1)
    if benchmark is not None:
        report.save_benchmark(benchmark)
    if missed := report.missed_time():
        warnings.warn(missed.removeprefix("note: "), stacklevel=2)
    return Result(report)
