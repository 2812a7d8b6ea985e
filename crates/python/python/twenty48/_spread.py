"""A job's seeds, dealt out in ranges to this machine's processes or to a Ray cluster."""

import concurrent.futures as futures
import os
import threading
import time
import traceback
import uuid
import warnings
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from . import _native
from ._basics import PlayerError
from ._job import Job
from ._player import Player

# Ranges grow until one takes this long, so that fast games cost few messages and a lost worker loses few slow ones.
RANGE_SECONDS = 1.0
MAX_RANGE = 2048
# A player that crashes its process every time must not be retried for ever.
MAX_RETRIES = 10
FEEDER_SECONDS = 2.0


class Parcel(NamedTuple):
    games: tuple[str, list[str]]
    seconds: float
    error: PlayerError | None
    # An exception's own does not outlive pickling.
    traceback: str


class RemoteError(Exception):
    """The traceback of a player in another process."""


# The job that this worker last played, which holds its weights and whatever its function has cached.
current: dict[str, Job] = {}


def hold(token: str, job: Job) -> None:
    current.clear()
    current[token] = job


def start_process(job: Job, parent: int) -> None:
    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    # On Windows a launcher may stand between the two, and a parent's id outlives it.
    if os.name == "posix":
        threading.Thread(target=end_with_parent, daemon=True).start()
    hold("", job)


def play_range(token: str, seeds: range) -> Parcel:
    job, started = current[token], time.monotonic()
    with job.contender() as contender:
        games, error = job.arena(seeds).parcel(contender)
    if error is not None and not isinstance(error, PlayerError):
        raise error
    cause = "".join(traceback.format_exception(error.__cause__)) if error and error.__cause__ else ""
    return Parcel(games, time.monotonic() - started, error, cause)


def play_on_ray(token: str, stored: list[Any], seeds: range) -> Parcel:
    """Ray leaves the references in a list alone, so a worker unpickles them only once."""
    if token not in current:
        import ray

        job, weights = ray.get(stored)
        if weights is not None:
            job.player._choice(weights)
        hold(token, job)
    return play_range(token, seeds)


class Processes:
    """loky, unlike multiprocessing, takes a notebook's functions and needs no guard around a script."""

    def __init__(self, job: Job, count: int) -> None:
        import cloudpickle
        import loky

        try:
            cloudpickle.dumps(job)
        except Exception as error:
            raise TypeError(
                f"with workers, the player is copied to other processes, and it cannot be: {error}"
            ) from None
        self._count = count
        self._earlier_threads = set(threading.enumerate())
        self._executor = loky.ProcessPoolExecutor(count, initializer=start_process, initargs=(job, os.getpid()))

    def workers(self) -> int:
        return self._count

    def submit(self, seeds: range) -> futures.Future[Parcel]:
        future: futures.Future[Parcel] = self._executor.submit(play_range, "", seeds)
        return future

    def close(self, is_done: bool) -> None:
        self._executor.shutdown(kill_workers=not is_done)
        # This daemon thread frees loky's semaphores as it ends. If Python exits halfway, loky warns of a leak.
        for thread in set(threading.enumerate()) - self._earlier_threads:
            if thread.name == "QueueFeederThread":
                thread.join(FEEDER_SECONDS)


class Cluster:
    """The job and the weights go into Ray's object store, which sends them to each node once."""

    def __init__(self, job: Job) -> None:
        import ray

        if not ray.is_initialized():
            raise RuntimeError('join a cluster first, as with ray.init("auto")')
        path = job.player._path if isinstance(job.player, Player) else None
        weights = None if path is None else np.asarray(np.memmap(path, np.uint8, "r"))
        self._shared = (uuid.uuid4().hex, [ray.put(job), ray.put(weights)])
        self._task: Any = ray.remote(num_cpus=1, max_retries=MAX_RETRIES)(play_on_ray)
        self._running: dict[futures.Future[Parcel], Any] = {}
        self._ray = ray

    def workers(self) -> int:
        return max(1, int(self._ray.cluster_resources().get("CPU", 0)))

    def submit(self, seeds: range) -> futures.Future[Parcel]:
        task = self._task.remote(*self._shared, seeds)
        future: futures.Future[Parcel] = task.future()
        self._running[future] = task
        future.add_done_callback(self._running.pop)
        return future

    def close(self, is_done: bool) -> None:
        for task in self._running.copy().values():
            self._ray.cancel(task)


def has_ray() -> bool:
    try:
        import ray  # noqa: F401
    except ImportError:
        warnings.warn("Ray is not installed, so this machine's cores play: pip install ray", stacklevel=3)
        return False
    return True


def spread(pool: Processes | Cluster, scorebook: _native.Scorebook, seeds: range, batch: int) -> _native.Report:
    running: dict[futures.Future[Parcel], range] = {}
    # A batch empties towards the end of its range, so a range holds several.
    left, length = seeds, 1 if batch == 1 else 4 * batch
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
                if parcel.error:
                    raise parcel.error from RemoteError(parcel.traceback) if parcel.traceback else None
                if parcel.seconds < RANGE_SECONDS:
                    length = max(length, min(2 * len(dealt), MAX_RANGE))
        return scorebook.report(pool.workers())
    finally:
        pool.close(is_done=not left and not running)


def first_missing(seeds: range, most: int, has_result: Callable[[int], bool]) -> tuple[range, range]:
    """The first run of seeds that have no result, and those after it."""
    start = next((seed for seed in seeds if not has_result(seed)), seeds.stop)
    limit = min(start + most, seeds.stop)
    stop = next((seed for seed in range(start, limit) if has_result(seed)), limit)
    return range(start, stop), range(stop, seeds.stop)


def parcel_of(future: futures.Future[Parcel], seeds: range) -> Parcel:
    try:
        return future.result()
    except Exception as error:
        raise RuntimeError(f"no worker could play the seeds {seeds[0]} to {seeds[-1]}: {error}") from error
