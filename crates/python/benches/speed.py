"""Steps a second beside plain Python and other packages, and the time of one Monte Carlo decision.

    python crates/python/benches/speed.py [envpool] [gymnasium-2048] [jumanji] [pgx]

Each peer that is named must be installed. Everything runs on one core, with random actions, and starts a game anew
when it ends.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import plain
from numpy.typing import NDArray

import twenty48

BOARDS, ROUNDS, SIMULATIONS = 4096, 5, 1000
Actions = NDArray[np.int32]
# Takes one action for each of `BOARDS` steps.
Stepper = Callable[[Actions], object]


def plain_python() -> Stepper:
    grid = plain.new_grid()

    def step(actions: Actions) -> None:
        nonlocal grid
        for action in actions.tolist():
            grid, _, is_over = plain.step(grid, action)
            if is_over:
                grid = plain.new_grid()

    return step


def single(name: str) -> Stepper:
    env = gymnasium.make(name)
    env.reset(seed=0)

    def step(actions: Actions) -> None:
        for action in actions.tolist():
            if env.step(action)[2]:
                env.reset()

    return step


def vector(envs: Any) -> Stepper:
    envs.reset()
    return lambda actions: envs.step(actions)


def on_envpool() -> Stepper:
    import envpool

    return vector(envpool.make("Play2048-v1", env_type="gymnasium", num_envs=BOARDS, num_threads=1))


def on_jax(start: Any, advance: Any) -> Stepper:
    import jax

    key = jax.random.PRNGKey(0)
    state = jax.jit(jax.vmap(start))(jax.random.split(key, BOARDS))

    @jax.jit  # type: ignore[untyped-decorator, unused-ignore]
    def compiled(state: Any, actions: Any, key: Any) -> Any:
        key, fresh = jax.random.split(key)
        return jax.vmap(advance)(state, actions, jax.random.split(fresh, BOARDS)), key

    def step(actions: Actions) -> None:
        nonlocal state, key
        state, key = jax.block_until_ready(compiled(state, actions, key))

    return step


def on_pgx() -> Stepper:
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make("2048")
    return on_jax(env.init, auto_reset(env.step, env.init))


def on_jumanji() -> Stepper:
    import jumanji
    from jumanji.wrappers import AutoResetWrapper

    env = AutoResetWrapper(jumanji.make("Game2048-v1"))
    return on_jax(lambda key: env.reset(key)[0], lambda state, action, _: env.step(state, action)[0])


PEERS: dict[str, Callable[[], Stepper]] = {
    "envpool": on_envpool,
    "gymnasium-2048": lambda: single("gymnasium_2048:gymnasium_2048/TwentyFortyEight-v0"),
    "jumanji": on_jumanji,
    "pgx": on_pgx,
}


def rate(step: Stepper, actions: Actions) -> float:
    started, calls = time.perf_counter(), 0
    while (seconds := time.perf_counter() - started) < 1:
        step(actions[calls % len(actions)])
        calls += 1
    return calls * BOARDS / seconds


def spread(ratios: list[float]) -> str:
    return f"{statistics.median(ratios):,.1f} ({min(ratios):,.1f} to {max(ratios):,.1f})"


def compare_steps(peers: list[str]) -> None:
    steppers = {
        "plain Python": plain_python(),
        "twenty48, vector": vector(gymnasium.make_vec("twenty48/Game-v0", BOARDS)),
        "twenty48, 3x3": vector(gymnasium.make_vec("twenty48/Game-v0", BOARDS, size=3)),
        "twenty48, 5x5": vector(gymnasium.make_vec("twenty48/Game-v0", BOARDS, size=5)),
        "twenty48, single": single("twenty48/Game-v0"),
        **{name: PEERS[name]() for name in peers},
    }
    actions = np.random.default_rng(0).integers(4, size=(997, BOARDS), dtype=np.int32)
    for step in steppers.values():
        step(actions[0])
    # Each is timed once a round, so that a slow spell of the machine hits all alike.
    rounds = [{name: rate(step, actions) for name, step in steppers.items()} for _ in range(ROUNDS)]
    print(f"\n{'':18}{'steps a second':>15}  times plain Python")
    for name in steppers:
        median = statistics.median(rates[name] for rates in rounds)
        print(f"{name:18}{median:15,.0f}  {spread([rates[name] / rates['plain Python'] for rates in rounds])}")


def compare_decisions() -> None:
    board = twenty48.Board("1120000003000001")
    player = twenty48.Player("monte-carlo", simulations=SIMULATIONS, threads=1)
    print(f"One Monte Carlo decision, with {SIMULATIONS:,} games a move")
    methods: dict[str, Callable[[], dict[Any, float]]] = {
        "plain Python": lambda: plain.monte_carlo(board.tiles.tolist(), SIMULATIONS),
        "twenty48": lambda: player.values(board),
    }
    times: dict[str, list[float]] = {name: [] for name in methods}
    for name, decide in list(methods.items()) * 3:
        started = time.perf_counter()
        values = decide()
        times[name].append(time.perf_counter() - started)
        print(f"{name:18}{times[name][-1] * 1000:12,.2f} ms  mean points {statistics.mean(values.values()):,.0f}")
    print("ratio", spread([slow / fast for slow, fast in zip(*times.values(), strict=True)]))


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PEERS):
        sys.exit(f"{', '.join(unknown)}: the peers are {', '.join(PEERS)}")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
    compare_decisions()
    compare_steps(sys.argv[1:])
