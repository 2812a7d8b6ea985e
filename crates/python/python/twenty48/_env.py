"""The Gymnasium environment `twenty48/Game-v0`, alone and as a native vector."""

import contextlib
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _drawing, _native
from ._basics import IllegalMoveError, Odds, Ranks, Size, whole
from ._native import Board, Game, Record

MAX_ENVS = 1 << 22
METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}
NEXT_SEED = -1
Flags = NDArray[np.bool_]
Frame = str | NDArray[np.uint8]


class Games:
    """What the two environments share."""

    def __init__(
        self,
        count: int,
        size: Size,
        spawn: Odds | None,
        render_mode: str | None,
        observation: str,
        goal: int | None,
        end_on_illegal: bool,
    ) -> None:
        if observation not in ("ranks", "one_hot"):
            raise ValueError(f"observation must be 'ranks' or 'one_hot', not {observation!r}")
        if render_mode not in (None, *METADATA["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'rgb_array' or None, not {render_mode!r}")
        rules = _native.Rules(size, spawn, goal)
        self.shape, self.spawn, self.goal, self.end_on_illegal = rules.shape, spawn, goal, end_on_illegal
        # The rank that each plane stands for.
        self.planes = np.arange(rules.max_rank + 1, dtype=np.uint8)[:, None, None] if observation == "one_hot" else None
        self.batch = _native.Batch(rules, count)
        self.space = (
            spaces.Box(0, rules.max_rank, rules.shape, np.uint8)
            if self.planes is None
            else spaces.Box(0, 1, (len(self.planes), *rules.shape), np.uint8)
        )
        self.render_mode = render_mode
        self.has_started = False

    def restart(
        self, chosen: Flags, seeds: Sequence[int | None], random: np.random.Generator, options: dict[str, Any] | None
    ) -> None:
        """Only a game's first seed is random. Later ones follow from it, so one seed fixes every episode."""
        numbers = np.array([NEXT_SEED if seed is None else seed % (_native.MAX_SEED + 1) for seed in seeds], np.int64)
        if not self.has_started:
            numbers = np.where(numbers == NEXT_SEED, random.integers(_native.MAX_SEED, size=len(numbers)), numbers)
        chosen = chosen | (not self.has_started)
        self.batch.restart(chosen, numbers, self.boards_in((options or {}).get("board"), chosen))
        self.has_started = True

    def boards_in(self, given: Any, chosen: Flags) -> list[Board]:
        """None, one for all, or one for each chosen game. An array of uint8 is an observation, or one for each game."""
        if not isinstance(given, np.ndarray) or given.dtype != np.uint8:
            return [] if given is None else [Board(given)]
        if self.planes is not None and given.shape[-3:] == self.space.shape:
            if (given.sum(axis=-3) != 1).any():
                raise ValueError("a one-hot observation has a single 1 for each cell")
            given = given.argmax(axis=-3).astype(np.uint8)
        if given.shape not in (self.shape, (len(chosen), *self.shape)):
            raise ValueError(f"an array of shape {given.shape} is no observation of this environment")
        return [Board.from_ranks(ranks) for ranks in (given[chosen] if given.ndim == 3 else [given])]

    def observe(self) -> tuple[Ranks, NDArray[np.int8], NDArray[np.int64]]:
        ranks, masks, scores = self.batch.observe()
        return ranks if self.planes is None else (ranks[:, None] == self.planes).view(np.uint8), masks, scores

    def step(self, actions: ArrayLike, shape: tuple[int, ...], restarting: Flags) -> tuple[NDArray[np.float64], Flags]:
        if not self.has_started:
            raise gymnasium.error.ResetNeeded("call reset() before step()")
        array = np.asarray(actions)
        if array.dtype.kind not in "iu" or array.shape != shape:
            raise ValueError(f"actions are whole numbers of shape {shape}, not {array.dtype} of shape {array.shape}")
        moves = np.ascontiguousarray(array, np.int64)
        legal = self.batch.observe()[1] if self.end_on_illegal else None
        rewards, over = self.batch.step(moves, restarting)
        if legal is not None:
            over |= (legal[np.arange(len(moves)), moves] == 0) & ~restarting
        if self.goal is not None:
            over |= (self.batch.observe()[0].max(axis=(1, 2)) >= int(self.goal).bit_length() - 1) & ~restarting
        return rewards, over

    def frames(self) -> tuple[Frame, ...]:
        ranks, _, scores = self.batch.observe()
        if self.render_mode == "ansi":
            return tuple(
                f"Score {score}\n{Board.from_ranks(board)}\n" for board, score in zip(ranks, scores, strict=True)
            )
        return tuple(map(_drawing.picture, ranks))


class GameEnv(gymnasium.Env[Ranks, Any]):
    """2048. An observation is the board's ranks, an action a `Direction`, and a reward the points gained.

    An illegal action changes nothing. `info` has `action_mask` and `score`. `reset(seed=7)` deals the game of seed 7.

    `observation="one_hot"` gives a plane for each rank. An episode also ends on making the tile `goal` and, with
    `end_on_illegal`, on an illegal action.
    """

    __module__ = "twenty48"
    metadata = METADATA

    def __init__(
        self,
        size: Size = 4,
        spawn: Odds | None = None,
        render_mode: str | None = None,
        *,
        observation: str = "ranks",
        goal: int | None = None,
        end_on_illegal: bool = False,
    ) -> None:
        self._games = Games(1, size, spawn, render_mode, observation, goal, end_on_illegal)
        # The board that the episode was given, if any, and its actions so far.
        self._start: Board | None = None
        self._actions = bytearray()
        self.observation_space, self.action_space = self._games.space, spaces.Discrete(4)
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Ranks, dict[str, Any]]:
        """Deals the game of `seed`, from `options["board"]` if that is given. An observation will do as a board."""
        super().reset(seed=seed)
        self._games.restart(np.ones(1, np.bool_), [seed], self.np_random, options)
        is_given = (options or {}).get("board") is not None
        self._start = Board.from_ranks(self._games.batch.observe()[0][0]) if is_given else None
        self._actions.clear()
        return self._observe()

    def step(self, action: Any) -> tuple[Ranks, float, bool, bool, dict[str, Any]]:
        """Makes a move. An illegal one changes nothing."""
        rewards, over = self._games.step(action, (), np.zeros(1, np.bool_))
        self._actions.append(int(action))
        ranks, info = self._observe()
        return ranks, rewards.item(), over.item(), False, info

    def record(self) -> Record:
        """The episode so far, to save or review. Illegal actions are left out."""
        games = self._games
        if not games.has_started:
            raise gymnasium.error.ResetNeeded("call reset() before record()")
        game = Game(games.batch.seed(0), size=games.shape, spawn=games.spawn, goal=games.goal, board=self._start)
        for action in self._actions:
            with contextlib.suppress(IllegalMoveError):
                game.play(action)
        return game.record()

    def action_masks(self) -> Flags:
        """Which actions are legal, under the name that sb3-contrib's MaskablePPO calls."""
        return self._games.batch.observe()[1].ravel().astype(np.bool_)

    def render(self) -> Any:
        return self._games.frames()[0] if self.render_mode else None

    def _observe(self) -> tuple[Ranks, dict[str, Any]]:
        ranks, masks, scores = self._games.observe()
        return ranks[0], {"action_mask": masks[0], "score": scores.item()}


class VectorGameEnv(VectorEnv[Ranks, Any, Any]):
    """Any number of `GameEnv`s in one call, with the results that Gymnasium's `SyncVectorEnv` would give."""

    __module__ = "twenty48"

    def __init__(
        self,
        num_envs: int = 1,
        size: Size = 4,
        spawn: Odds | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        *,
        observation: str = "ranks",
        goal: int | None = None,
        end_on_illegal: bool = False,
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, 1, MAX_ENVS)
        self._games = Games(self.num_envs, size, spawn, render_mode, observation, goal, end_on_illegal)
        self._mode = AutoresetMode(autoreset_mode)
        self._max_steps = (
            None if max_episode_steps is None else whole("max_episode_steps", max_episode_steps, 1, _native.MAX_SEED)
        )
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended: Flags = np.zeros(self.num_envs, np.bool_)
        self.metadata = {**METADATA, "autoreset_mode": self._mode}
        self.render_mode = render_mode
        self.single_observation_space, self.single_action_space = self._games.space, spaces.Discrete(4)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Ranks, dict[str, Any]]:
        """Game i gets the seed `seed + i`. `options["reset_mask"]` chooses the games."""
        chosen = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        seeds: Sequence[int | None]
        if seed is None:
            seeds = [None] * self.num_envs
        elif isinstance(seed, Sequence | np.ndarray):
            seeds = [None if one is None else whole("a seed", one, 0, 1 << 128) for one in seed]
        else:
            first = whole("seed", seed, 0, 1 << 128)
            super().reset(seed=first)
            seeds = range(first, first + self.num_envs)
        if len(seeds) != self.num_envs:
            raise ValueError(f"there are {len(seeds)} seeds for {self.num_envs} games")
        self._games.restart(chosen, seeds, self.np_random, options)
        self._steps[chosen], self._ended[chosen] = 0, False
        return self._observe_only(chosen)

    def step(self, actions: ArrayLike) -> tuple[Ranks, NDArray[np.float64], Flags, Flags, dict[str, Any]]:
        if self._mode == AutoresetMode.DISABLED and self._ended.any():
            raise gymnasium.error.ResetNeeded(f"game {self._ended.argmax()} has ended: reset it with a reset_mask")
        rewards, terminated = self._games.step(actions, (self.num_envs,), self._ended)
        truncated = np.zeros(self.num_envs, np.bool_)
        if self._max_steps is not None:
            self._steps = np.where(self._ended, 0, self._steps + 1)
            truncated = self._steps >= self._max_steps
        self._ended = terminated | truncated
        final = self._restart_ended() if self._mode == AutoresetMode.SAME_STEP and self._ended.any() else {}
        ranks, info = self._observe(np.ones(self.num_envs, np.bool_))
        return ranks, rewards, terminated, truncated, {**final, **info}

    def action_masks(self) -> Flags:
        """Which actions are legal, of shape (num_envs, 4)."""
        return self._games.batch.observe()[1].astype(np.bool_)

    def render(self) -> Any:
        return self._games.frames() if self.render_mode else None

    def _restart_ended(self) -> dict[str, Any]:
        ended, self._ended = self._ended, np.zeros(self.num_envs, np.bool_)
        ranks, info = self._observe_only(ended)
        boards = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended):
            boards[index] = ranks[index].copy()
        self._games.batch.restart(ended, np.full(self.num_envs, NEXT_SEED, np.int64), [])
        self._steps[ended] = 0
        return {"final_obs": boards, "_final_obs": ended, "final_info": info, "_final_info": ended.copy()}

    def _observe(self, known: Flags) -> tuple[Ranks, dict[str, Any]]:
        ranks, masks, scores = self._games.observe()
        return ranks, {"action_mask": masks, "_action_mask": known.copy(), "score": scores, "_score": known.copy()}

    def _observe_only(self, known: Flags) -> tuple[Ranks, dict[str, Any]]:
        ranks, info = self._observe(known)
        info["action_mask"][~known], info["score"][~known] = 0, 0
        return ranks, info
