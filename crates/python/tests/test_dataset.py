import json
import os
import re
import signal
import subprocess
import sys
import time

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest

import twenty48


def stacked(rows, column):
    return np.stack(rows[column])


@pytest.mark.parametrize(
    "player",
    [
        "--depth 2 --max-moves 600",
        "--time 0.05 --max-moves 300",
        "--ai random",
        "--ai expectimax --depth 2 --stop-at 256",
        "--ai monte-carlo --simulations 3",
        "--ai weighted --size 5 --max-moves 200",
        "--size 3 --depth 1",
        "--ai exact --size 2x3 --goal 32",
    ],
)
def test_the_rows_are_the_games_and_the_highest_value_is_the_chosen_move(command_line, tmp_path, player):
    written = command_line(f"dataset --games 6 --seed 5 {player} --out", tmp_path / "d.parquet")
    assert [path.name for path in tmp_path.iterdir()] == ["d.parquet"]
    rows = pd.read_parquet(tmp_path / "d.parquet")
    games = rows.groupby("seed", sort=False)
    assert len(rows) == written["rows"]
    assert games.size().index.tolist() == list(range(5, 11))
    if "--time" not in player:
        played = command_line(f"arena --games 6 --seed 5 {player}")
        assert games["final_score"].first().tolist() == played["scores"]
        assert games["final_max_tile"].first().tolist() == played["max_tiles"]
        assert games["cut_short"].first().tolist() == [ending != "game-over" for ending in played["endings"]]
    assert games["reward"].sum().equals(games["final_score"].first())
    assert (games["reward"].cumsum() == rows["score"] + rows["reward"]).all()
    assert (games.cumcount() == rows["turn"]).all()
    assert (games.cumcount(ascending=False) + 1 == rows["moves_left"]).all()

    boards, moves = stacked(rows, "board"), rows["move"].to_numpy()
    shape = {6: (2, 3), 9: (3, 3), 16: (4, 4), 25: (5, 5)}[boards.shape[1]]
    _, rewards, legal = twenty48.afterstates(boards.reshape(-1, *shape))
    assert (stacked(rows, "legal") == legal).all()
    assert (rewards[np.arange(len(rows)), moves] == rows["reward"]).all()
    assert (stacked(rows, "values").argmax(axis=1) == moves).all()
    assert (np.isnan(stacked(rows, "chances")) == ~(legal & rows["goal"].notna().to_numpy()[:, None])).all()


@pytest.mark.parametrize(
    ("player", "tile"), [("--depth 1 --board edc4ba9300220000", 512), ("--ai exact --size 2 --goal 32", 32)]
)
def test_the_chances_are_those_of_the_games(command_line, tmp_path, player, tile):
    command_line(f"dataset --games 1000 {player} --stop-at {tile} --out", tmp_path / "d.parquet")
    rows = pd.read_parquet(tmp_path / "d.parquet").query("turn == 0")
    chances = stacked(rows, "chances")[np.arange(1000), rows["move"]]
    assert 0.05 < chances.mean() < 0.95
    assert chances.mean() == pytest.approx((rows["cut_short"] | (rows["final_max_tile"] == tile)).mean(), abs=0.04)
    assert (rows["goal"] == tile).all()


def test_it_goes_on_after_a_kill_to_the_same_rows(binary, command_line, tmp_path):
    words, path = "dataset --ai random --games 2500 --threads 2 --out", tmp_path / "killed.parquet"
    parts = tmp_path / "killed.parquet.parts"
    with subprocess.Popen([binary, *words.split(), path]) as running:
        while not list(parts.glob("seeds-0-*")):
            assert running.poll() is None
            time.sleep(0.002)
        running.send_signal(signal.SIGKILL)
    assert not path.exists()
    other = subprocess.run([binary, *words.split(), path, "--seed", "1"], capture_output=True, text=True)
    assert (other.returncode, "other options" in other.stderr) == (2, True)
    resumed = subprocess.run([binary, *words.split(), path], capture_output=True, text=True, check=True)
    assert "Going on after" in resumed.stderr
    assert not parts.exists()

    command_line("dataset --ai random --games 2500 --threads 1 --out", tmp_path / "whole.parquet")
    assert pq.read_table(path).equals(pq.read_table(tmp_path / "whole.parquet"))
    again = subprocess.run([binary, *words.split(), path], capture_output=True, text=True)
    assert (again.returncode, "never overwritten" in again.stderr) == (2, True)


def test_hugging_face_datasets_reads_it_and_the_frozen_sample(root, command_line, tmp_path):
    frozen, fresh = root / "crates/python/tests/data/dataset-v1.parquet", tmp_path / "d.parquet"
    command_line("dataset --games 1 --max-moves 3 --depth 1 --out", fresh)
    assert pq.read_schema(fresh).equals(pq.read_schema(frozen))
    assert json.loads(pq.read_metadata(fresh).metadata[b"twenty48"])["player"]["ai"] == "network"
    script = f"import datasets, json; print(json.dumps(datasets.Dataset.from_parquet({str(fresh)!r})[0]))"
    offline = os.environ | {"HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    first = json.loads(subprocess.check_output([sys.executable, "-c", script], env=offline))
    assert first["board"] == twenty48.Game(0).board.ranks.ravel().tolist()


def test_the_pytorch_example_learns_and_gains_by_search(root, command_line, tmp_path):
    command_line("dataset --size 3 --depth 1 --games 300 --seed 1000000 --out", tmp_path / "d.parquet")
    example = [sys.executable, root / "crates/python/examples/imitate.py", tmp_path / "d.parquet"]
    done = subprocess.run(example, capture_output=True, text=True, env=os.environ | {"OMP_NUM_THREADS": "1"})
    assert (done.returncode, done.stderr) == (0, "")
    assert re.search(r"learnt, depth 3.*significantly better", done.stdout), done.stdout
    assert re.search(r"random.*significantly worse", done.stdout), done.stdout
