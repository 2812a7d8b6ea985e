from pathlib import Path

import numpy as np
import pytest

import twenty48

PICTURES = Path(__file__).parents[3] / "tests/data/pictures"
BOARD = twenty48.Board("b987345621000010")


def test_a_path_and_bytes_give_the_board():
    path = PICTURES / "board.png"
    for picture in [path, str(path), path.read_bytes()]:
        assert twenty48.read_picture(picture) == (BOARD, [])


def test_pixels_give_the_board():
    game = twenty48.Game(seed=7)
    environment = twenty48.GameEnv(render_mode="rgb_array")
    environment.reset(seed=7)
    pixels = environment.render()
    assert twenty48.read_picture(pixels).board == game.board
    assert twenty48.read_picture(np.dstack([pixels, np.full(pixels.shape[:2], 255, np.uint8)])).board == game.board


def test_a_cell_in_doubt_is_counted_from_zero():
    assert twenty48.read_picture(PICTURES / "unsure.webp").unsure == [(1, 1)]


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (PICTURES / "menu.webp", "no 2048 board"),
        (np.zeros((0, 0, 3), np.uint8), "no 2048 board"),
        (np.zeros((90, 90, 3)), "not float64"),
        (b"2 4 8", "unknown format"),
    ],
)
def test_what_shows_no_board_is_refused(picture, cause):
    with pytest.raises(ValueError, match=cause):
        twenty48.read_picture(picture)
