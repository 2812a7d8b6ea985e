import multiprocessing
import pickle
import signal
import subprocess
import sys

import numpy as np
import pytest

from twenty48 import Board, Game, Player, arena, players

BOARD = Board("1120000003000001")


@pytest.mark.parametrize("name", players())
def test_each_player_gives_the_values_of_hint(name, command_line):
    hint = command_line("hint 1120000003000001 --seed 5 --ai", name)
    values = pickle.loads(pickle.dumps(Player(name, seed=5))).values(BOARD)
    assert [(str(move), value) for move, value in values.items()] == [
        (move["direction"], move["value"]) for move in hint["moves"]
    ]


def test_the_highest_value_is_the_chosen_move_even_where_the_book_overrules_the_network():
    player, game, boards = Player(depth=1), Game(seed=1, board="edcb009a00000011"), []
    while game.board.legal_moves() and len(boards) < 2000:
        boards.append(game.board.ranks)
        game.play(player(game.board))
    values = player.batch_values(np.array(boards)).astype(np.float32)
    assert (values.argmax(axis=-1) == player.choose(np.array(boards))).all()


def test_a_batch_gets_the_moves_of_single_boards():
    ranks = np.random.default_rng(2).integers(0, 5, (3, 10, 3, 5), np.uint8)
    one_by_one = Player("monte-carlo", simulations=3, seed=1)
    expected = [[one_by_one(Board.from_ranks(board)) for board in row] for row in ranks]
    assert Player("monte-carlo", simulations=3, seed=1).choose(ranks).tolist() == expected


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: Player("clever"), ValueError, "there are exact, network"),
        (lambda: type("Mine", (Player,), {}), TypeError, "cannot be subclassed"),
        (lambda: Player(depth=0), ValueError, "depth must be"),
        (lambda: Player(dept=2), ValueError, "no setting"),
        (lambda: Player(depth="2"), TypeError, "depth must be a number"),
        (lambda: Player(depth=2, time_ms=1), ValueError, "which it replaces"),
        (lambda: Player(time_ms=float("nan")), ValueError, "time_ms must be"),
        (lambda: Player(weights=__file__), ValueError, "cannot use the weights"),
        (lambda: Player("network")("2 2/0 0"), ValueError, "not on 2x2"),
        (lambda: Player()("2 4/4 2"), ValueError, "no move is legal"),
    ],
)
def test_bad_input_raises_an_ordinary_exception(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_can_ask_its_parents_player():
    player = Player("expectimax", depth=6, threads=2)
    best = player(BOARD)
    child = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(10 + player(BOARD)), daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 10 + best


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a signal")
@pytest.mark.parametrize(
    "call",
    [
        "slow(board)",
        "slow.choose([board.ranks] * 9)",
        "arena(slow)",
        "arena(lambda board: time.sleep(600))",
        "arena(lambda board: time.sleep(600), workers=2)",
    ],
)
def test_a_long_call_lets_other_threads_run_and_answers_ctrl_c(call):
    script = f"""
import os, signal, threading, time
from twenty48 import *
signal.signal(signal.SIGINT, signal.default_int_handler)
board, slow = Board("1120000003000001"), Player("monte-carlo", time_ms=600_000)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
{call}"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=100)
    # If the signal comes while loky is starting, loky may add a warning of its own.
    assert done.returncode == -signal.SIGINT
    assert "KeyboardInterrupt" in done.stderr.splitlines()


@pytest.mark.skipif(sys.platform == "win32", reason="its semaphores have no names")
def test_a_script_that_ends_straight_after_its_workers_leaves_no_warning():
    script = """
import importlib, threading, time
from twenty48 import arena

queues, synchronize = (importlib.import_module(f"loky.backend.{name}") for name in ("queues", "synchronize"))
feed, unlink = queues.Queue._feed, synchronize.sem_unlink
queues.Queue._feed = staticmethod(lambda *parts: (feed(*parts), time.sleep(0.1)))
synchronize.sem_unlink = lambda name: (unlink(name), time.sleep(0.5 * threading.current_thread().daemon))
arena(lambda board: board.legal_moves()[0], games=2, workers=2)
time.sleep(0.2)"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=100)
    assert (done.returncode, done.stderr) == (0, "")


def test_exact_is_the_default_where_a_table_is_quick(command_line):
    board = "32 16 4/2 0 0"
    moves = command_line("solve --board", board)["moves"]
    assert list(Player().values(board).values()) == [move["value"] for move in moves]
    chances = Player("exact", goal=64).values(board)
    assert max(chances.values()) == command_line("solve --goal 64 --board", board)["value"]


def test_only_a_named_player_waits_for_a_slow_table():
    board, spawn = "2 2 0 0/0 0 0 8", "2:70,4:20,8:10"
    with pytest.warns(UserWarning, match="standing in"):
        Player(spawn=spawn)(board)
    assert Player("exact", spawn=spawn).values(board) == Player(spawn=spawn).values(board)


def test_an_arena_plays_on_the_size_of_the_weights(root):
    player = Player(weights=root / "crates/network/embedded-3x3.safetensors", depth=1)
    assert arena(player, games=3).scores == arena(player, games=3, size=3).scores
