"""The speed of `verify`, of `dataset` beside the arena, and of the search around a function that costs nothing.

python crates/python/benches/builders.py target/release/twenty48
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import twenty48

ROUNDS = 3
PLAYERS = [
    "--depth 1 --games 100",
    "--depth 2 --games 10",
    "--size 3 --depth 1 --games 4000",
    "--ai random --games 20000",
]


def seconds(words: str, *paths: Path) -> float:
    started = time.perf_counter()
    subprocess.run([sys.argv[1], *words.split(), *paths], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def dataset_over_arena(player: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        return seconds(f"dataset {player} --out", Path(folder, "games.parquet")) / seconds(f"arena {player}")


def boards_a_second(boards: NDArray[np.uint8], depth: int) -> float:
    rated = 0

    def free(afterstates: NDArray[np.uint8]) -> NDArray[np.float64]:
        nonlocal rated
        rated += len(afterstates)
        return np.zeros(len(afterstates))

    started = time.perf_counter()
    twenty48.Search(free, depth).choose(boards)
    return rated / (time.perf_counter() - started)


with tempfile.TemporaryDirectory() as proof:
    moves = twenty48.arena(twenty48.Player(depth=1), benchmark=proof).to_dict()["moves"]
    rates = [moves / seconds("verify --threads 1", Path(proof)) for _ in range(ROUNDS)]
    print(f"verify: {statistics.median(rates):,.0f} moves a second on one thread")
    boards = np.concatenate([twenty48.Record.load(path).boards() for path in sorted(Path(proof).glob("*.2048"))])
for depth, count in [(2, 50_000), (3, 10_000), (5, 1000)]:
    rates = [boards_a_second(boards[:: len(boards) // count], depth) for _ in range(ROUNDS)]
    print(f"Search, depth {depth}: {statistics.median(rates):,.0f} boards a second")
for player in PLAYERS:
    ratio = statistics.median(dataset_over_arena(player) for _ in range(ROUNDS))
    print(f"dataset {player}: {ratio:.2f} times the arena's time")
