"""The baseline: 2048 on lists, as people write it in plain Python."""

import random

Grid = list[list[int]]


def slide_row(row: list[int]) -> tuple[list[int], int]:
    tiles, merged, points = [tile for tile in row if tile], [], 0
    while tiles:
        tile = tiles.pop(0)
        if tiles and tiles[0] == tile:
            tile += tiles.pop(0)
            points += tile
        merged.append(tile)
    return merged + [0] * (4 - len(merged)), points


def slide(grid: Grid, direction: int) -> tuple[Grid, int]:
    is_vertical, order = direction in (0, 2), -1 if direction in (1, 2) else 1
    lines, points = [], 0
    for line in zip(*grid, strict=True) if is_vertical else grid:
        slid, gained = slide_row(list(line[::order]))
        lines.append(slid[::order])
        points += gained
    return [list(row) for row in zip(*lines, strict=True)] if is_vertical else lines, points


def spawn(grid: Grid) -> Grid:
    row, column = random.choice([(row, column) for row in range(4) for column in range(4) if not grid[row][column]])
    grid[row][column] = 2 if random.random() < 0.9 else 4
    return grid


def new_grid() -> Grid:
    return spawn(spawn([[0] * 4 for _ in range(4)]))


def step(grid: Grid, direction: int) -> tuple[Grid, int, bool]:
    """The board, the points and whether the game is over. Unlike the environment, it works out no action mask."""
    slid, points = slide(grid, direction)
    if slid != grid:
        spawn(slid)
    return slid, points, all(map(all, slid)) and all(slide(slid, way)[0] == slid for way in (0, 1))


def monte_carlo(grid: Grid, simulations: int) -> dict[int, float]:
    """Each legal move's mean points over random games."""
    values = {}
    for first in (direction for direction in range(4) if slide(grid, direction)[0] != grid):
        total = 0
        for _ in range(simulations):
            board, direction, is_over = grid, first, False
            while not is_over:
                board, points, is_over = step(board, direction)
                total, direction = total + points, random.randrange(4)
        values[first] = total / simulations
    return values
