"""Your own function among the players of the page."""

import atexit
import contextlib
import html
import os
import sys
import threading
import time
import traceback
import webbrowser
from collections.abc import Iterable

from . import _native
from ._basics import name_of, whole
from ._job import Function
from ._native import Board

MAX_CAUSE_LENGTH = 400
# A browser keeps saved games by address, so every script tries the same ports.
USUAL_PORTS = range(2148, 2168)


class Watch:
    """The page that `watch` serves, at `url`. It stays up until `close()`, the next `watch`, or Python's end."""

    __module__ = "twenty48"

    def __init__(self, server: _native.Server) -> None:
        self._server = server
        self.url = f"http://127.0.0.1:{server.port}/"

    def close(self) -> None:
        """Stops the server. The browser keeps its games."""
        self._server.close()

    def __enter__(self) -> "Watch":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Watch at {self.url}"

    def _repr_html_(self) -> str:
        url = html.escape(self.url)
        return f'Watch at <a href="{url}" target="_blank">{url}</a>'


latest: list[Watch] = []


@atexit.register
def close_latest() -> int:
    """Gives the port that it had, or 0."""
    if not latest:
        return 0
    latest[0].close()
    return latest.pop()._server.port


def ask(function: Function, takes_batches: bool, board: Board) -> tuple[object, str | None]:
    """The function's answer, or else what it raised. The page has room for one line, so the rest is printed."""
    try:
        return (function(board.ranks[None])[0] if takes_batches else function(board)), None
    except BaseException as error:
        traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)
        place = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__}: {error}"[:MAX_CAUSE_LENGTH].removesuffix(": ")
        return None, f"raised {cause} (in {place.name}, {os.path.basename(place.filename)}, line {place.lineno})"


def answer_all(server: _native.Server, function: Function, takes_batches: bool) -> None:
    while (board := server.next_board()) is not None:
        server.reply(*ask(function, takes_batches, board))


def serve_on_first_free(title: str, ports: Iterable[int]) -> _native.Server:
    for port in ports:
        with contextlib.suppress(OSError):
            return _native.Server(title, port)
    return _native.Server(title, 0)


def watch(
    player: Function,
    *,
    name: str | None = None,
    batch: bool = False,
    port: int | None = None,
    open_browser: bool | None = None,
    block: bool | None = None,
) -> Watch:
    """Serves the game on this computer, with `player` among its AIs, and opens it.

    `player` takes a `Board`, and gives a move or a dict of moves' values, of which the highest is played. With `batch`
    it takes an array of ranks, as in the arena. An exception or an illegal move pauses the game, and the page says why.

    In a script it runs until Ctrl-C. In a notebook or at a prompt it returns at once, as it does with `block=False`.
    A later call takes the earlier one's place and port, so a tab that is open goes on with the new function,
    and another is opened only with `open_browser=True`.
    """
    if not callable(player):
        raise TypeError(f"a player is a function, not {player!r}")
    wanted = None if port is None else whole("port", port, 0, 65535)
    title = name_of(player) if name is None else str(name)
    was_serving = bool(latest) and not latest[0]._server.is_closed
    last_port = close_latest()
    ports = [last_port, *USUAL_PORTS] if last_port else USUAL_PORTS
    server = serve_on_first_free(title, ports) if wanted is None else _native.Server(title, wanted)
    threading.Thread(target=answer_all, args=(server, player, batch), daemon=True).start()
    page = Watch(server)
    latest.append(page)
    if open_browser is None:
        open_browser = not (was_serving and server.port == last_port)
    if open_browser:
        webbrowser.open(page.url)
    is_interactive = "ipykernel" in sys.modules or hasattr(sys, "ps1") or bool(sys.flags.interactive)
    if not is_interactive if block is None else block:
        print(f"{page}\nPress Ctrl-C to stop.", flush=True)
        with page, contextlib.suppress(KeyboardInterrupt):
            while True:
                time.sleep(3600)
    return page
