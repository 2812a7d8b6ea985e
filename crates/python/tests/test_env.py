import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from twenty48 import Board, Game, VectorGameEnv

ID = "twenty48/Game-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"size": (3, 5), "spawn": {2: 50, 8: 50}}])
def test_gymnasiums_own_check_passes(options):
    check_env(gymnasium.make(ID, render_mode="rgb_array", **options).unwrapped)


def test_an_episode_is_the_game_of_its_seed():
    env, game = gymnasium.make(ID), Game(7)
    ranks, info = env.reset(seed=7)
    env.action_space.seed(0)
    terminated = False
    while not terminated:
        legal = game.board.legal_moves()
        assert (
            np.flatnonzero(info["action_mask"]).tolist()
            == np.flatnonzero(env.unwrapped.action_masks()).tolist()
            == legal
        )
        action = env.action_space.sample()
        ranks, reward, terminated, _, info = env.step(action)
        assert reward == (game.play(action) if action in legal else 0)
        assert (Board.from_ranks(ranks), info["score"], terminated) == (game.board, game.score, game.is_over)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("options", [{}, {"size": (2, 3), "max_episode_steps": 25}])
def test_the_native_vector_does_what_gymnasiums_own_does(mode, options):
    native = gymnasium.make_vec(ID, 5, autoreset_mode=mode, **options)
    plain = gymnasium.make_vec(ID, 5, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(native, VectorGameEnv)
    assert (native.observation_space, native.action_space) == (plain.observation_space, plain.action_space)

    def both(call):
        ours = call(native)
        assert data_equivalence(ours, call(plain), exact=True)
        return ours

    both(lambda envs: envs.reset(seed=11))
    endings = np.zeros(2, int)
    for step, actions in enumerate(np.random.default_rng(0).integers(4, size=(500, 5))):
        _, _, terminated, truncated, _ = both(lambda envs, actions=actions: envs.step(actions))
        endings += terminated.sum(), truncated.sum()
        if mode == AutoresetMode.DISABLED and (ended := terminated | truncated).any():
            both(lambda envs, ended=ended: envs.reset(options={"reset_mask": ended}))
        if step == 100:
            both(lambda envs: envs.reset(options={"board": np.full(envs.single_observation_space.shape, 4)}))
        if step == 250:
            both(lambda envs: envs.reset(seed=[3, None, 2**60, None, 3]))
    assert endings[0] > 5
    assert (endings[1] > 0) == ("max_episode_steps" in options)


def test_an_episode_can_start_from_a_board():
    env, game = gymnasium.make(ID), Game(7, board="aa00 0000 0000 0001")
    env.reset(seed=7, options={"board": game.board})
    ranks, reward, *_ = env.step(3)
    assert (reward, Board.from_ranks(ranks)) == (game.play(3), game.board)
    for board, cause in [("2 2/0 0", "the rules say 4x4"), ("1212 2121 1212 2121", "no move is legal")]:
        with pytest.raises(ValueError, match=cause):
            env.reset(options={"board": board})


def test_wrappers_count_each_episodes_score():
    envs = RecordEpisodeStatistics(gymnasium.make_vec(ID, 300, size=3))
    envs.reset(seed=0)
    for actions in np.random.default_rng(0).integers(4, size=(150, 300)):
        _, _, terminated, _, info = envs.step(actions)
        if terminated.any():
            assert (info["episode"]["r"][terminated] == info["score"][terminated]).all()
    assert envs.episode_count > 300


def test_a_copy_goes_its_own_way_and_unseeded_games_differ():
    envs = gymnasium.make_vec(ID, 50)
    ranks, _ = envs.reset()
    assert not (ranks == gymnasium.make_vec(ID, 50).reset()[0]).all()
    assert not (ranks == ranks[0]).all()
    twin = copy.deepcopy(envs)
    assert data_equivalence(envs.step([1] * 50), twin.step([1] * 50))


def test_it_renders_the_board():
    text, pictures = (
        gymnasium.make(ID, render_mode="ansi"),
        gymnasium.make_vec(ID, 2, render_mode="rgb_array", size="3x5"),
    )
    text.reset(seed=7)
    assert Board(text.render()) == Game(7).board
    ranks, _ = pictures.reset(seed=7)
    corners = pictures.render()[1][10::96, 10::96]
    assert ((corners == [0xCD, 0xC1, 0xB4]).all(axis=2) == (ranks[1] == 0)).all()


@pytest.mark.parametrize("actions", [[0, 4], [-1, 0], [0], [0.5, 1], [[0, 1]]])
def test_bad_actions_are_refused_and_change_nothing(actions):
    envs = gymnasium.make_vec(ID, 2)
    envs.reset(seed=0)
    twin = copy.deepcopy(envs)
    with pytest.raises(ValueError, match="action"):
        envs.step(actions)
    assert data_equivalence(envs.step([1, 2]), twin.step([1, 2]))


def test_the_manuals_way_to_wrap_each_game_of_a_vector_works():
    wrappers = [gymnasium.wrappers.FlattenObservation]
    envs = gymnasium.make_vec("twenty48/Game-v0", num_envs=3, vectorization_mode="sync", wrappers=wrappers)
    assert envs.reset(seed=0)[0].shape == (3, 16)
