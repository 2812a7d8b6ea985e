import numpy as np
import pytest

import twenty48
from twenty48 import Board, Game, Player, Search


def boards_of_play(count, **rules):
    game, boards = Game(3, **rules), []
    while len(boards) < count and not game.is_over:
        boards.append(game.board.ranks)
        game.play(game.board.legal_moves()[len(boards) % len(game.board.legal_moves())])
    return np.stack(boards)


def lumpy(ranks):
    return np.sin(ranks.reshape(len(ranks), -1) @ np.arange(ranks[0].size) ** 2)


@pytest.mark.parametrize(("size", "spawn"), [(4, {2: 90, 4: 10}), ((2, 3), {2: 50, 8: 50}), (5, {4: 100})])
def test_depth_2_is_the_mean_over_new_tiles_of_the_best_move(size, spawn):
    def best(board):
        slides = [board.slide(move) for move in board.legal_moves()]
        return max((points + lumpy(after.ranks[None])[0] for after, points in slides), default=-7)

    search = Search(lumpy, lost=-7, spawn=spawn, max_boards=40)
    for board in map(Board.from_ranks, boards_of_play(30, size=size, spawn=spawn)):
        expected = {}
        for move in board.legal_moves():
            after, points = board.slide(move)
            means = [
                np.mean([best(after.with_tile(*cell, tile)) for cell in after.empty_cells()]) * percent / 100
                for tile, percent in spawn.items()
            ]
            expected[move] = pytest.approx(points + sum(means), abs=1e-4)
        assert search.values(board) == expected
        assert search(board) == search(board.ranks) == next(iter(search.values(board)))


def test_with_our_network_it_agrees_with_the_built_in_search():
    game, built_in, boards = Game(1, board="edc4ba9300220000"), Player("network", depth=2), []
    while len(boards) < 1000:
        game = Game(len(boards), board="edc4ba9300220000") if game.is_over or game.move_count > 200 else game
        boards.append(game.board.ranks)
        game.play(built_in(game.board))
    boards = np.stack(boards)
    chosen = built_in.choose(boards)
    shortfalls = []
    for depth in (1, 2):
        values = Search(twenty48.network_safety, depth, rewards=False).batch_values(boards)
        shortfalls.append(values.max(axis=1) - values[np.arange(len(boards)), chosen])
    # The built-in player breaks near ties for tidiness.
    assert shortfalls[1].max() < 1e-3 < shortfalls[0].max()
    assert (shortfalls[1] == 0).mean() > 0.95


def test_the_arena_gathers_many_games_leaves_and_the_games_do_not_depend_on_that():
    sizes = []

    def roomy(ranks):
        sizes.append(len(ranks))
        return 10 * (ranks == 0).sum(axis=(1, 2))

    together = twenty48.arena(Search(roomy), games=200, max_moves=60)
    assert np.median(sizes) > 2000
    assert together.to_dict()["ai"] == "python roomy, depth 2"
    assert twenty48.arena(Search(roomy, max_boards=16), games=3, max_moves=60, batch=1).scores == together.scores[:3]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Search(lambda ranks: 0)(Game(0).board), ValueError, "one value for each"),
        (lambda: Search(lambda ranks: np.full(len(ranks), np.nan))(Game(0).board), ValueError, "rate gave nan for"),
        (lambda: Search(lambda ranks: 1 / 0)(Game(0).board), ZeroDivisionError, "division"),
        (lambda: Search(lumpy).choose(np.full((1, 4, 4), 200, np.uint8)), ValueError, "200"),
        (lambda: Search(lumpy, 0), ValueError, "depth"),
        (lambda: Search(lumpy, lost=-np.inf), ValueError, "finite"),
        (lambda: twenty48.network_safety(np.zeros((3, 3), np.uint8)), ValueError, r"\(4, 4\)"),
        (lambda: twenty48.symmetries(Game(0).board.ranks, [4]), ValueError, "0 to 3"),
    ],
)
def test_mistakes_are_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.parametrize(("size", "count"), [(4, 8), ((2, 4), 4)])
def test_a_move_in_each_view_does_what_it_did_on_the_board(size, count):
    boards = boards_of_play(30, size=size)
    moves, each = np.arange(len(boards)) % 4, np.arange(len(boards))
    views, turned, order = twenty48.symmetries(boards, moves)
    assert len({view.tobytes() for view in views[-1]}) == count
    assert (views[:, 0] == boards).all()
    plain, viewed = twenty48.afterstates(boards), twenty48.afterstates(views)
    expected = twenty48.symmetries(plain.ranks[each, moves]).ranks
    assert (viewed.ranks[each[:, None], np.arange(count), turned] == expected).all()
    assert (viewed.legal == plain.legal[..., order]).all()
