import http.server
import json
import os
import subprocess
import sys
import threading

import gymnasium
import numpy as np
import pytest

import twenty48
from twenty48 import Board


class Homemade:
    """Its observations are flat tiles, its actions have another order, and it may have a fault."""

    def __init__(self, fault=None):
        self.fault, self.random = fault, np.random.default_rng(1)

    def reset(self, seed=None):
        self.tiles = np.zeros((4, 4), np.float32)
        for _ in range(1 if self.fault == "start" else 2):
            self.spawn(None)
        return self.tiles.ravel(), {}

    def spawn(self, fault):
        weights = (self.tiles.ravel() == 0) * np.where(np.arange(16) == 6, 1.5 if fault == "cell" else 1, 1)
        self.tiles.flat[self.random.choice(16, p=weights / weights.sum())] = (
            4 if self.random.random() < (0.15 if fault == "tile" else 0.1) else 2
        )

    def step(self, action):
        after, points, legal = (part[(3, 0, 1, 2)[action]] for part in twenty48.afterstates(self.ranks()))
        is_rare = self.random.random() < 0.01
        self.tiles[:] = twenty48.to_tiles(after.T if self.fault == "slide" and is_rare and legal else after)
        spawns = int(legal) + {"no-tile": -1, "extra-tile": legal, "illegal": not legal}.get(self.fault, 0) * is_rare
        for _ in range(min(spawns, (self.tiles == 0).sum())):
            self.spawn(self.fault)
        is_over = Board.from_ranks(self.ranks()).is_over and self.fault != "end"
        return self.tiles.ravel(), points, is_over, False, {}

    def ranks(self):
        return twenty48.to_ranks(self.tiles)


@pytest.mark.parametrize("fault", [None, "start", "slide", "illegal", "no-tile", "extra-tile", "end", "tile", "cell"])
def test_each_fault_of_an_environment_is_named_and_no_other(fault):
    findings = twenty48.check_rules(Homemade(fault), 10_000 if fault in (None, "cell") else 4000)
    assert (list(findings.differences), bool(findings)) == ([fault] if fault else [], not fault), findings
    assert "read as left, up, right, down" in findings.notes[-1]
    assert ("row 2, column 3" in repr(findings)) == (fault == "cell")


@pytest.mark.parametrize(
    ("tiles", "cause"), [((1024, 2), "were a 1024"), ((2, 2), "were a 2 "), ((4, 2), "row 1, column 1")]
)
def test_a_rigged_start_is_named(tiles, cause):
    class Rigged(Homemade):
        def reset(self, seed=None):
            self.tiles = np.zeros((4, 4), np.float32)
            self.tiles[0, :2] = tiles
            return self.tiles.ravel(), {}

    assert cause in twenty48.check_rules(Rigged(), 4000).differences["start"]


def test_our_environment_passes():
    findings = twenty48.check_rules(gymnasium.make("twenty48/Game-v0"), 20_000)
    assert (bool(findings), len(findings.notes)) == (True, 1), findings
    late = twenty48.check_rules(twenty48.GameEnv(goal=1024), 2000, player=twenty48.Player(depth=1))
    assert late
    assert "ended while a move was legal" in late.notes[0]
    other = twenty48.GameEnv(size=(2, 3), spawn={2: 50, 8: 50}, observation="one_hot")
    with pytest.raises(ValueError, match="pass board="):
        twenty48.check_rules(other)
    read = {"board": lambda planes: Board.from_ranks(planes.argmax(axis=0).astype(np.uint8))}
    assert twenty48.check_rules(other, 1000, spawn={2: 50, 8: 50}, **read)
    assert "were a 8, which the odds do not have" in twenty48.check_rules(other, 1000, **read).differences["tile"]


def test_a_function_takes_the_benchmark_and_its_mistakes_are_counted(command_line, tmp_path):
    def wordy(board):
        return f"I think **{board.legal_moves()[0]}** is best." if board.max_tile < 32 else "I resign"

    result = twenty48.arena(wordy, benchmark=tmp_path / "proof", name="wordy", on_illegal="forfeit")
    assert twenty48.verify(tmp_path / "proof") == command_line("verify", tmp_path / "proof")
    [report] = twenty48.verify(tmp_path / "proof")["reports"]
    assert (report["benchmark"], report["scores"]) == ("classic-100", result.scores)
    assert result.illegal_rate == report["forfeited"] / (report["forfeited"] + report["moves"]) > 0
    with pytest.raises(twenty48.PlayerError, match="I resign"):
        twenty48.arena(wordy)
    with pytest.raises(ValueError, match="its own games"):
        twenty48.arena("random", 10, benchmark=tmp_path / "other")
    with pytest.raises(ValueError, match="not one of stop, forfeit, retry"):
        twenty48.arena(wordy, on_illegal="skip")


def test_the_exam_is_the_command_lines(command_line):
    expected, player = command_line("exam --depth 1"), twenty48.Player(depth=1)
    assert twenty48.exam(player) == expected
    assert twenty48.exam(player.choose, batch=300)["loss"] == expected["loss"]
    searched = twenty48.exam(twenty48.Search(twenty48.network_safety, 3, rewards=False))
    assert searched["best_rate"] > expected["best_rate"]


def test_the_chat_example_plays_a_stand_in_and_keeps_the_transcript(root, command_line, tmp_path):
    requests = []

    class StandIn(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append((self.path, self.headers["Authorization"], asked["model"]))
            move = ["**Left**", "Move: down", "Hmm.", "I'd go right.", "UP"][len(asked["messages"]) // 2 - 1]
            self.send_response(429 if len(requests) == 1 else 200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": {"role": "assistant", "content": move}}]}).encode())

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), StandIn) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        example = [root / "crates/python/examples/chat_model.py", f"http://127.0.0.1:{server.server_port}/v1", "tiny"]
        environment = os.environ | {"OPENAI_API_KEY": "secret", "no_proxy": "*"}
        done = subprocess.run(
            [sys.executable, *example, "--games", "1"], cwd=tmp_path, env=environment, capture_output=True
        )
        server.shutdown()
    assert (done.returncode, done.stderr, b"Illegal" in done.stdout) == (0, b"", True)
    assert set(requests) == {("/v1/chat/completions", "Bearer secret", "tiny")}
    [report] = command_line("verify", tmp_path / "chat-games")["reports"]
    transcript = (tmp_path / "chat-games/transcript.jsonl").read_text()
    assert len(transcript.splitlines()) == len(requests) - 1 == report["moves"] + report["illegal_answers"]
    assert (report["endings"], "secret" in transcript) == (["game-over"], False)
