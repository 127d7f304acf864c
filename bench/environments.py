"""Times the Python package. Run it as: scripts/python bench/environments.py [PART...]

The parts are battlesnake, games, match, samples and threads. Only `step` is timed, and only agents
that act are counted. An Env's figure is the median over stretches of 1,024 ticks or more.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

import numpy as np
from numpy.typing import NDArray

import agon

RANDOM = np.random.default_rng(1)


def chooser(env: agon.Env) -> Callable[[NDArray[Any]], Any]:
    """Safe random moves in the snake games. The others hold a random course for a while."""
    parts = env.action_parts
    if len(parts) == 1:
        return lambda mask: (RANDOM.integers(1, 256, mask.shape, np.uint8) * mask
                             ).argmax(-1).astype(np.uint8)
    actions = np.zeros((env.envs, env.seats, len(parts)), np.uint8)
    actions[..., 1] = 5 if env.game == "trek" else 0
    courses = len(next(iter(parts.values())))

    def choose(mask: NDArray[Any]) -> NDArray[Any]:
        turning = RANDOM.random(mask.shape[:2]) < 1 / 16
        actions[turning, 0] = RANDOM.integers(0, courses, turning.sum())
        return actions

    return choose


def time_steps(env: agon.Env, clock: Callable[[], float]) -> tuple[float, float]:
    """Agent steps and ticks a second, once the matches no longer run in step with each other."""
    step, choose = env.reset(), chooser(env)
    for _ in range(min(200, 200_000 // env.envs + 40)):
        env.step(choose(step.mask))
    stretches = []
    for _ in range(200 if 64 <= env.envs <= 1024 else 30):
        agents, ticks, seconds = 0, 0, 0.0
        for _ in range(max(1024 // env.envs, 1)):
            actions = choose(step.mask)
            agents += np.count_nonzero(step.acting)
            ticks += env.envs - np.count_nonzero(step.terminated | step.truncated)
            start = clock()
            env.step(actions)
            seconds += clock() - start
        stretches.append((agents, ticks, seconds))
    table = np.array(stretches)
    agent_rate, tick_rate = np.median(table[:, :2] / table[:, 2:], axis=0)
    return agent_rate, tick_rate


def report(game: str, envs: int, seats: int, observation: str) -> None:
    env = agon.Env(game, envs, seats, observation=observation)
    # Reading the CPU clock takes too long beside a small step.
    agents, ticks = time_steps(env, time.thread_time if envs >= 64 else time.perf_counter)
    size = np.prod(env.observation_shape) * env.observation_dtype.itemsize
    print(f"{game:11} {seats} seats {envs:6} envs  {observation:8} {size:5} bytes: "
          f"{agents / 1e6:6.2f}M agent steps, {ticks / 1e6:6.2f}M ticks a second")


def battlesnake() -> None:
    for envs in (1, 16, 128, 1024, 16_384):
        report("battlesnake", envs, 4, "window")
    for envs in (1, 16, 1024):
        report("battlesnake", envs, 4, "planes")
    report("battlesnake", 1024, 4, "none")


def games() -> None:
    for game, seats, observations in [("snake", 4, ["none", "window", "planes"]),
                                      ("burger", 1, ["none", "features", "planes"]),
                                      ("trek", 2, ["none", "features"])]:
        for observation in observations:
            for envs in (64, 1024):
                report(game, envs, seats, observation)


def match() -> None:
    """Copies each position of random matches between four snakes, and steps the copy."""
    work = []
    for seed in range(20):
        played = agon.Match("battlesnake", 4, seed=seed)
        while not played.over:
            moves = [played.action_names[RANDOM.choice(np.flatnonzero(played.mask(seat)))]
                     for seat in range(4)]
            work.append((played.copy(), moves))
            played.step(moves)
    start = time.thread_time()
    for position, moves in work * 100:
        position.copy().step(moves)
    print(f"Match: {(time.thread_time() - start) / len(work) * 1e4:.2f} µs a copy and step")


def samples() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "run.db"
        subprocess.run([Path(agon.__file__).with_name("agon"), "tournament", "battlesnake",
                        "--seats", "4", *(f"-bbot{seat}=random" for seat in range(4)),
                        "--seeds", "5000", "-o", path], check=True, capture_output=True)
        for observation in ("window", "planes"):
            start = time.thread_time()
            count = sum(map(len, agon.Run(path).samples(observation)))
            print(f"A run as {observation}: {count / (time.thread_time() - start) / 1e6:.2f}M "
                  "samples a second")


def threads() -> None:
    for observation, envs in [("window", 1024), ("window", 16_384), ("planes", 1024)]:
        one, two = (time_steps(agon.Env("battlesnake", envs, 4, observation=observation,
                                        threads=count), time.perf_counter)[0] for count in (1, 2))
        print(f"{envs} envs of {observation}: {one / 1e6:.1f}M agent steps a second on one thread, "
              f"{two / 1e6:.1f}M on two ({two / one:.2f}x)")


PARTS = {part.__name__: part for part in (battlesnake, games, match, samples, threads)}
for name in sys.argv[1:] or PARTS:
    PARTS[name]()
