"""Learns 3x3 from a data set with PyTorch, and ranks the model with and without search. It needs torch and pandas.

    twenty48 dataset --size 3 --depth 1 --games 1000 --seed 1000000 --out games.parquet
    python crates/python/examples/imitate.py games.parquet

The model learns what the teacher thought each afterstate was worth.
"""

import sys

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray

import twenty48

STEPS, BATCH, RANKS, SCALE = 1000, 512, 12, 2000.0
rows = pd.read_parquet(sys.argv[1], columns=["board", "values"])
after, rewards, legal = twenty48.afterstates(np.stack(rows["board"]).reshape(-1, 3, 3))
# A move's value counts its own points, and an afterstate's does not.
boards, targets = after[legal], (np.stack(rows["values"]) - rewards)[legal] / SCALE

torch.manual_seed(0)
model = torch.nn.Sequential(
    torch.nn.Linear(9 * RANKS, 128), torch.nn.ReLU(), torch.nn.Linear(128, 64), torch.nn.ReLU(), torch.nn.Linear(64, 1)
)


def forward(ranks: NDArray[np.uint8]) -> torch.Tensor:
    return model(torch.eye(RANKS)[torch.from_numpy(ranks).long()].flatten(1)).squeeze(1)


optimiser, random = torch.optim.Adam(model.parameters(), 0.003), np.random.default_rng(0)
for _ in range(STEPS):
    picked = random.integers(len(boards), size=BATCH)
    view = twenty48.symmetries(boards[picked]).ranks[np.arange(BATCH), random.integers(8, size=BATCH)]
    loss = torch.nn.functional.smooth_l1_loss(forward(view), torch.from_numpy(targets[picked]).float())
    optimiser.zero_grad()
    loss.backward()
    optimiser.step()


def learnt(afterstates: NDArray[np.uint8]) -> NDArray[np.float32]:
    with torch.no_grad():
        return np.asarray(SCALE * forward(afterstates))


results = [twenty48.arena(twenty48.Search(learnt, depth), games=200, size=3) for depth in (1, 3)]
print(twenty48.compare(*results, twenty48.arena("random", games=200, size=3)))
