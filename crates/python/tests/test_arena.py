import os
import pickle
import re
import subprocess
import sys
import threading
import time

import pytest

from twenty48 import Board, Game, Player, PlayerError, Record, afterstates, arena, compare

MEASURED = {"seconds", "mean_ms_per_move", "max_ms_per_move"}


def first_legal(board):
    return board.legal_moves()[0]


def first_legal_of_each(ranks):
    return afterstates(ranks).legal.argmax(axis=1)


def test_a_built_in_player_gets_the_command_lines_report(command_line):
    ours = arena(Player("monte-carlo", simulations=5), 6, seed=3, size=(3, 4), spawn="2:50,4:50", stop_at=128).to_dict()
    theirs = command_line(
        "arena --ai monte-carlo --simulations 5 --games 6 --seed 3 --size 3x4 --spawn 2:50,4:50 --stop-at 128"
    )
    assert {name for name in theirs if ours[name] != theirs[name]} <= MEASURED


@pytest.mark.parametrize("options", [{}, {"batch": 3}, {"workers": 2}, {"batch": 100, "workers": 2, "timeout": 60}])
def test_a_function_plays_the_games_of_the_player_that_it_asks(options, tmp_path, command_line):
    ai = Player("weighted", depth=1, threads=1)
    function = ai.choose if "batch" in options else lambda board: str(ai(board))
    result = arena(function, 7, seed=3, max_moves=200, records=tmp_path, name="my/bot", **options)
    expected = command_line("arena --ai weighted --depth 1 --games 7 --seed 3 --max-moves 200")
    for name in ["scores", "seeds", "endings", "ci95", "reached", "moves"]:
        assert result.to_dict()[name] == expected[name]
    assert command_line("review", tmp_path / "python-my-bot-seed9.2048")["score"] == result.scores[-1]


def test_a_comparison_is_the_command_lines(command_line):
    comparison = compare(arena("random", 12), arena(Player("weighted", depth=1), 12))
    assert (
        comparison.to_dict()["comparisons"]
        == command_line("arena --ai random,weighted --depth 1 --games 12")["comparisons"]
    )
    assert "significantly better" in str(comparison)
    assert "<b>" not in compare(arena("random"), arena(first_legal, name="<b>")).svg
    with pytest.raises(ValueError, match="cannot be compared"):
        compare(arena("random"), arena("random", size=3))


def test_a_result_pickles_and_knows_the_tiles_that_it_never_made():
    result = arena("random")
    twin = pickle.loads(pickle.dumps(result))
    assert (twin.to_dict(), str(twin)) == (result.to_dict(), str(result))
    assert (twin.reached[4], twin.reached[2048]) == (1, 0)
    with pytest.raises(KeyError):
        twin.reached["4"]


def spin(_):
    while True:
        try:  # noqa: SIM105
            time.sleep(1)
        except Exception:
            pass


@pytest.mark.parametrize(
    ("function", "options", "cause"),
    [
        (lambda board: 1 / 0, {}, "raised ZeroDivisionError"),
        (lambda board: 1 / 0, {"workers": 2, "games": 1}, "raised ZeroDivisionError"),
        (lambda board: None, {}, "None is not a move"),
        (lambda ranks: [0], {"batch": 2}, "one move for each board.*\n.*first of a batch of 2"),
        (lambda ranks: 0, {"batch": 2}, "one move for each board"),
        pytest.param(
            spin,
            {"timeout": 0.05},
            "no move within 0.05 s",
            marks=pytest.mark.skipif(os.name == "nt", reason="it has no alarm"),
        ),
    ],
)
def test_a_fault_names_the_seed_and_the_board(function, options, cause):
    with pytest.raises(PlayerError, match=cause) as caught:
        arena(function, seed=7, **options)
    assert (caught.value.seed, caught.value.board) == (7, Game(7).board)
    assert f"seed 7, on the board {repr(Game(7).board)[7:-2]}" in str(caught.value)
    assert (caught.value.__cause__ is not None) == ("raised" in str(caught.value))


@pytest.mark.parametrize("options", [{}, {"workers": 2, "games": 6}])
def test_an_illegal_move_in_a_batch_names_its_own_game(options, tmp_path):
    with pytest.raises(PlayerError, match="chose left, which moves nothing") as caught:
        arena(
            lambda ranks: [*first_legal_of_each(ranks[:2]), "left"][: len(ranks)],
            batch=3,
            records=tmp_path,
            name="a",
            **{"games": 3, **options},
        )
    assert caught.value.seed == 2
    assert caught.value.board == Record.load(tmp_path / f"python-a-seed{caught.value.seed}.2048").board
    assert "left" not in map(str, caught.value.board.legal_moves())


@pytest.mark.skipif(os.name == "nt", reason="they stay there")
def test_workers_end_with_a_parent_that_is_killed():
    script = "import os, time, twenty48; twenty48.arena(lambda _: os.kill(PARENT, 9) or time.sleep(600), 1, workers=2)"
    # The output ends only once every process that shares it has.
    done = subprocess.run(
        [sys.executable, "-c", f"import os; PARENT = os.getpid(); {script}"], capture_output=True, timeout=100
    )
    assert done.returncode == -9


def test_a_crash_in_another_process_names_its_seeds():
    with pytest.raises(RuntimeError, match="seeds 4 to 4"):
        arena(lambda board: os._exit(1), 1, seed=4, workers=2)


@pytest.mark.parametrize("workers", [1, 2])
def test_results_outlive_a_fault_and_merge_on_the_command_line(workers, tmp_path, command_line):
    path, whole = tmp_path / "results.jsonl", arena(first_legal, 9)

    def failing_on(seed):
        start = Game(seed).board
        return lambda board: None if board == start else first_legal(board)

    with pytest.raises(PlayerError) as caught:
        arena(failing_on(5), 9, seed=2, results=path, name="one")
    assert caught.value.seed == 5
    assert arena(failing_on(3), 9, results=path, name="one", workers=workers).scores == whole.scores
    assert command_line("arena --merge", path)["scores"] == whole.scores


def test_without_ray_a_cluster_is_this_machines_cores(monkeypatch):
    monkeypatch.setitem(sys.modules, "ray", None)
    with pytest.warns(UserWarning, match=r"Ray is not installed.*pip install ray$"):
        assert arena("random", cluster=True).scores == arena("random").scores


@pytest.mark.parametrize(
    ("options", "kind", "cause"),
    [
        ({"player": Board("2 2/0 0")}, TypeError, "a player is"),
        ({"games": 0}, ValueError, "games must be"),
        ({"games": 1e3}, TypeError, "games must be a whole number"),
        ({"seed": 2**53 - 2}, ValueError, "last game's seed"),
        ({"stop_at": 100}, ValueError, "not a tile"),
        ({"timeout": "1"}, ValueError, "timeout must be"),
        ({"name": 3}, TypeError, "name must be text"),
        ({"player": threading.Lock().acquire, "workers": 2}, TypeError, "copied to other processes"),
        ({"batch": 0}, ValueError, "batch must be"),
        ({"results": "unused"}, ValueError, "give the function a name"),
        ({"results": __file__, "name": "a"}, ValueError, "line 1"),
        ({"records": __file__}, OSError, "cannot write records"),
    ],
)
def test_bad_input_raises_an_ordinary_exception(options, kind, cause):
    with pytest.raises(kind, match=cause):
        arena(**{"player": first_legal, **options})


def test_the_documented_examples_run(root, tmp_path):
    examples = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text("utf-8"), re.DOTALL)
    done = subprocess.run([sys.executable, "-c", "".join(examples)], cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "Against random, on the same seeds" in done.stdout
    assert Record.load(tmp_path / "won.2048").board.max_tile == 2048
