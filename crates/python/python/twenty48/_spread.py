"""A job's seeds, dealt out in ranges to this machine's processes or to a Ray cluster."""

import concurrent.futures as futures
import dataclasses
import time
import traceback
import uuid
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np

from . import _native
from ._basics import PlayerError, Ranks
from ._job import Job
from ._player import Player

# Ranges grow until one takes this long, so that fast games cost few messages and a lost worker loses few slow ones.
RANGE_SECONDS = 1.0
MAX_RANGE = 2048
# A player that crashes its process every time must not be retried for ever.
MAX_RETRIES = 10


class Parcel(NamedTuple):
    games: tuple[str, list[str]]
    seconds: float


class Failure(NamedTuple):
    error: PlayerError
    traceback: str


class RemoteError(Exception):
    """The traceback of a player in another process."""


# The job that this worker last played, which holds its weights and whatever its function has cached.
current: dict[str, Job] = {}


def play_range(token: str, job: Job | None, weights: Ranks | None, seeds: range) -> Parcel | Failure:
    if job is not None and token not in current:
        if weights is not None and isinstance(job.player, Player):
            job = dataclasses.replace(job, player=job.player._with_weights(weights))
        current.clear()
        current[token] = job
    job, started = current[token], time.monotonic()
    try:
        with job.contender() as contender:
            return Parcel(job.arena(seeds).parcel(contender), time.monotonic() - started)
    except PlayerError as error:
        return Failure(error, "".join(traceback.format_exception(error.__cause__)) if error.__cause__ else "")


def hold(job: Job) -> None:
    current[""] = job


class Pool(Protocol):
    def workers(self) -> int: ...
    def submit(self, seeds: range) -> futures.Future[Parcel | Failure]: ...
    def close(self) -> None: ...


class Processes:
    """loky, unlike multiprocessing, takes a notebook's functions and needs no guard around a script."""

    def __init__(self, job: Job, count: int) -> None:
        import loky

        self._count = count
        self._executor = loky.ProcessPoolExecutor(count, initializer=hold, initargs=(job,))

    def workers(self) -> int:
        return self._count

    def submit(self, seeds: range) -> futures.Future[Parcel | Failure]:
        future: futures.Future[Parcel | Failure] = self._executor.submit(play_range, "", None, None, seeds)
        return future

    def close(self) -> None:
        self._executor.shutdown(kill_workers=True)


class Cluster:
    """The job and the weights go into Ray's object store, which sends them to each node once."""

    def __init__(self, job: Job) -> None:
        import ray

        if not ray.is_initialized():
            raise RuntimeError('join a cluster first, as with ray.init("auto")')
        path = job.player._path if isinstance(job.player, Player) else None
        weights = None if path is None else ray.put(np.asarray(np.memmap(path, np.uint8, "r")))
        self._shared = (uuid.uuid4().hex, ray.put(job), weights)
        self._task: Any = ray.remote(num_cpus=1, max_retries=MAX_RETRIES)(play_range)
        self._running: dict[futures.Future[Parcel | Failure], Any] = {}
        self._ray = ray

    def workers(self) -> int:
        return max(1, int(self._ray.cluster_resources().get("CPU", 0)))

    def submit(self, seeds: range) -> futures.Future[Parcel | Failure]:
        task = self._task.remote(*self._shared, seeds)
        future: futures.Future[Parcel | Failure] = task.future()
        self._running[future] = task
        future.add_done_callback(self._running.pop)
        return future

    def close(self) -> None:
        for task in self._running.copy().values():
            self._ray.cancel(task)


def has_ray() -> bool:
    try:
        import ray  # noqa: F401
    except ImportError:
        warnings.warn("Ray is not installed, so this machine's cores play: pip install 'twenty48[ray]'", stacklevel=3)
        return False
    return True


def spread(pool: Pool, scorebook: _native.Scorebook, seeds: range, batch: int) -> _native.Report:
    running: dict[futures.Future[Parcel | Failure], range] = {}
    left, length = seeds, batch
    try:
        while left or running:
            # Twice the workers, so that none waits, and so that a cluster that can grow sees the demand.
            workers = pool.workers()
            while left and len(running) < 2 * workers:
                share = max(1, len(left) // workers)
                dealt, left = first_missing(left, min(length, share), scorebook.has_result)
                if dealt:
                    running[pool.submit(dealt)] = dealt
            # With a time-out, Windows sees Ctrl-C too.
            for future in futures.wait(running, 1, futures.FIRST_COMPLETED).done:
                dealt = running.pop(future)
                parcel = parcel_of(future, dealt)
                scorebook.receive(parcel.games)
                if parcel.seconds < RANGE_SECONDS:
                    length = max(length, min(2 * len(dealt), MAX_RANGE))
        return scorebook.report(pool.workers())
    finally:
        pool.close()


def first_missing(seeds: range, most: int, has_result: Callable[[int], bool]) -> tuple[range, range]:
    """The first run of seeds that have no result, and those after it."""
    start = next((seed for seed in seeds if not has_result(seed)), seeds.stop)
    limit = min(start + most, seeds.stop)
    stop = next((seed for seed in range(start, limit) if has_result(seed)), limit)
    return range(start, stop), range(stop, seeds.stop)


def parcel_of(future: futures.Future[Parcel | Failure], seeds: range) -> Parcel:
    try:
        answer = future.result()
    except Exception as error:
        raise RuntimeError(f"no worker could play the seeds {seeds[0]} to {seeds[-1]}: {error}") from error
    if isinstance(answer, Failure):
        raise answer.error from RemoteError(answer.traceback) if answer.traceback else None
    return answer
