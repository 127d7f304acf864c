"""Many matches, stepped together."""

import json
import os
from dataclasses import dataclass
from typing import Any, Literal, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._setup import FilePath, Game, HasSetup, Settings, module_of, require_whole, set_up

Autoreset = Literal["next-step", "same-step", "disabled"]


@dataclass(frozen=True, eq=False)
class Step:
    """An Env's own arrays, which every call overwrites. Copy whatever you keep."""

    observation: NDArray[Any]
    """[envs, seats, ...]; zeros for a seat that is not acting, until its match ends."""
    acting: NDArray[np.bool_]
    """[envs, seats]: the agents whose actions the next step takes."""
    reward: NDArray[np.float32]
    """[envs, seats]; a seat may be paid while it is not acting."""
    mask: NDArray[np.bool_]
    """[envs, seats, actions]: the legal ones, or in the snake games the safe ones."""
    terminated: NDArray[np.bool_]
    """[envs]: the match has ended by its rules."""
    truncated: NDArray[np.bool_]
    """[envs]: the match has ended at max_ticks."""
    out: NDArray[np.bool_]
    """[envs, seats]: the seat has had its last reward of this match."""
    cut_short: NDArray[np.bool_]
    """[envs, seats]: the agent was still in its match when that was truncated."""
    seed: NDArray[np.uint64]
    """[envs]: the seed of each match, as `agon match --seed` takes it."""
    final_observation: NDArray[Any] | None = None
    """With autoreset="same-step": the last observation of each match that has just ended."""


class Env(HasSetup):
    """`envs` matches of one game, each followed by another when it ends.

    `bots` has an entry for each seat: the spec of a built-in bot, or None for an agent. `reward` is
    "rank" where there is an opponent and otherwise "score". `replays=False` saves the memory that
    the actions of each env's last two matches take.
    """

    def __init__(self, game: Game, envs: int = 1, seats: int | None = None, *,
                 settings: Settings | None = None, preset: str | None = None,
                 observation: str | None = None, seed: int = 1,
                 bots: Sequence[str | None] = (), reward: Literal["rank", "score"] | None = None,
                 autoreset: Autoreset = "next-step", threads: int = 1,
                 replays: bool = True) -> None:
        require_whole(envs=envs, threads=threads)
        if isinstance(bots, (str, dict)):
            raise TypeError("bots must be a list by seat, such as [None, 'greedy'].")
        self._setup = set_up(game, len(bots) if bots and seats is None else seats, preset, settings)
        self._env: _core.Env = module_of(game).Env(
            self._setup, envs, observation or "", seed, reward, autoreset, threads,
            [bot or "" for bot in bots], replays)
        self._step = Step(**self._env.arrays())
        self.envs = envs
        self.observation_shape: tuple[int, ...] = self._step.observation.shape[2:]
        self.observation_dtype: np.dtype[Any] = self._step.observation.dtype

    def reset(self, seed: int | None = None, *, only: ArrayLike | None = None) -> Step:
        """Starts new matches, in the envs that `only` flags or else in all.

        With a seed they are the first matches of that seed, and otherwise the next ones.
        """
        self._env.reset(seed, only)
        return self._step

    def step(self, actions: ArrayLike) -> Step:
        """Takes whole numbers as [envs, seats], with a further axis if an action has parts.

        Those of seats that are not acting are ignored. An error leaves every match as it was.
        """
        self._env.step(actions)
        return self._step

    def state(self, env: int) -> dict[str, Any]:
        """The whole state of one env, as the `state` of a line of `agon replay dump`."""
        return dict(json.loads(self._env.state(env)))

    def save_replay(self, env: int, path: FilePath, *, previous: bool = False) -> None:
        """Writes a new .agr file of an env's match so far, or of the match before it."""
        self._env.save_replay(env, os.fsencode(path), previous)
