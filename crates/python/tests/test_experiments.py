import re
import subprocess
import sys

import gymnasium
import numpy as np
import pytest

import twenty48
from twenty48 import Board, Direction, Game, Player

START = "2 2 4 0/0 0 0 0/0 8 0 0/0 0 0 2"
STUCK_LEFT = "2 0 0 0/4 0 0 0/0 0 0 0/0 0 0 0"


def play_out(env, seed, options=None):
    """Tries each move in turn, legal or not."""
    observation, info = env.reset(seed=seed, options=options)
    for step in range(100_000):
        observation, _, is_over, _, info = env.step(step % 4)
        if is_over:
            return observation, info
    raise AssertionError("the episode never ended")


def test_a_batch_has_the_values_of_each_board():
    player, boards = Player("weighted"), [Board(START), Board(STUCK_LEFT)]
    values = player.batch_values(np.stack([board.ranks for board in boards]))
    for board, row in zip(boards, values, strict=True):
        assert row.tolist() == [player.values(board).get(move, -np.inf) for move in Direction]
    assert values[1, Direction.LEFT] == -np.inf


def test_an_arena_starts_from_a_board_as_the_command_line_does(command_line):
    result = twenty48.arena("random", games=5, seed=3, board="112 000 007")
    assert list(result.scores) == command_line("arena --ai random --games 5 --seed 3 --board", "112 000 007")["scores"]


def test_a_function_may_give_values_for_its_move():
    def highest(board):
        return {move: float(move) for move in board.legal_moves()}

    assert list(twenty48.arena(highest).scores) == list(twenty48.arena(lambda board: max(board.legal_moves())).scores)


def test_solve_and_review_agree_with_the_command_line(command_line, tmp_path):
    assert twenty48.solve((2, 3))["value"] == command_line("solve --size 2x3")["value"]
    twenty48.arena("random", games=1, records=tmp_path)
    (path,) = tmp_path.iterdir()
    ours, theirs = twenty48.review(path, level="casual"), command_line("review --level casual", path)
    assert (ours["accuracy"], ours["mistakes"]) == (theirs["accuracy"], theirs["mistakes"])
    assert ours["mistakes"]


@pytest.mark.parametrize("observation", ["ranks", "one_hot"])
def test_an_environment_goes_on_from_its_own_observation(observation):
    env = gymnasium.make("twenty48/Game-v0", observation=observation)
    seen, _ = env.reset(options={"board": START})
    assert seen in env.observation_space
    assert ((seen.argmax(axis=0) if observation == "one_hot" else seen) == Board(START).ranks).all()
    assert (env.reset(seed=1, options={"board": seen})[0] == seen).all()

    envs = gymnasium.make_vec("twenty48/Game-v0", 5, observation=observation)
    several, _ = envs.reset(seed=0)
    assert (envs.reset(seed=9, options={"board": several})[0] == several).all()


def test_one_hot_planes_are_not_taken_for_boards():
    planes, _ = gymnasium.make_vec("twenty48/Game-v0", 2, observation="one_hot").reset(seed=1)
    with pytest.raises(ValueError, match="one-hot"):
        Player("random").choose(planes)


def test_a_review_gives_no_accuracy_where_no_judge_was_checked(tmp_path):
    twenty48.arena(Player(), games=1, board="hdc4ba9300220000", max_moves=30, records=tmp_path)
    (path,) = tmp_path.iterdir()
    review = twenty48.review(path)
    assert (review["accuracy"], review["mistakes"], review["risky_moves"]) == (None, [], [])


def test_an_episode_ends_at_its_goal_or_on_an_illegal_move():
    ranks, info = play_out(gymnasium.make("twenty48/Game-v0", goal=32), 1)
    assert ranks.max() == 5
    assert info["action_mask"].any()
    for is_strict in (False, True):
        env = gymnasium.make("twenty48/Game-v0", end_on_illegal=is_strict)
        env.reset(options={"board": STUCK_LEFT})
        assert env.step(Direction.LEFT)[1:3] == (0, is_strict)


@pytest.mark.parametrize("options", [None, {"board": START}])
def test_an_episode_has_a_record(options):
    env = gymnasium.make("twenty48/Game-v0")
    ranks, info = play_out(env, 7, options)
    record = env.unwrapped.record()
    assert (record.board, record.rewards().sum()) == (Board.from_ranks(ranks), info["score"])
    assert Board.from_ranks(record.boards()[0]) == (Board(START) if options else Game(7).board)


def test_the_example_agent_learns(root):
    done = subprocess.run([sys.executable, root / "crates/python/examples/learn.py"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r"agent.*significantly better", done.stdout), done.stdout
