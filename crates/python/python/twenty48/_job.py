"""One player's games, in a form that any process can play a range of."""

import contextlib
import functools
import signal
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _native
from ._player import Player

Function: TypeAlias = Callable[[Any], Any]
Contender: TypeAlias = _native.Recipe | tuple[Function, str, int | None]


@dataclass(frozen=True)
class Job:
    player: Player | Function
    name: str
    rules: _native.Rules
    max_moves: int | None
    stop_at: int | None
    records: bool
    batch: int | None
    timeout: float | None
    start: _native.Board | None
    on_illegal: str

    def arena(self, seeds: range) -> _native.Arena:
        return _native.Arena(
            self.rules,
            (seeds.start, len(seeds)),
            self.max_moves,
            self.stop_at,
            self.records,
            self.start,
            self.on_illegal,
        )

    @contextlib.contextmanager
    def contender(self) -> Iterator[Contender]:
        if isinstance(self.player, Player):
            yield self.player._recipe(self.rules, for_arena=True)
        elif self.timeout is None:
            yield self.player, self.name, self.batch
        else:
            with alarm() as set_alarm:
                yield functools.partial(call_in_time, self.player, self.timeout, set_alarm), self.name, self.batch


class Overdue(BaseException):
    """It passes through a player's own `except Exception`."""


@contextlib.contextmanager
def alarm() -> Iterator[Callable[[float], object]]:
    """Gives a function that sets the seconds until `Overdue` is raised, or 0 for never. It needs Unix's signals."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield lambda _: None
        return

    def ring(*_: object) -> None:
        raise Overdue

    timer = signal.setitimer(signal.ITIMER_REAL, 0)
    handler = signal.signal(signal.SIGALRM, ring)
    try:
        yield functools.partial(signal.setitimer, signal.ITIMER_REAL)
    finally:
        signal.signal(signal.SIGALRM, signal.SIG_DFL if handler is None else handler)
        signal.setitimer(signal.ITIMER_REAL, *timer)


def call_in_time(function: Function, seconds: float, set_alarm: Callable[[float], object], boards: object) -> object:
    deadline, overdue = time.monotonic() + seconds, None
    try:
        try:
            set_alarm(seconds)
            answer = function(boards)
        finally:
            set_alarm(0)
        if time.monotonic() < deadline:
            return answer
    except Overdue as error:
        overdue = error  # Its traceback shows where the player was.
    raise TimeoutError(f"no move within {seconds} s") from overdue
