"""What the interfaces of Gymnasium, PettingZoo and Stable-Baselines3 have in common."""

from typing import Any, Sequence

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from ._setup import Game, set_up
from .env import Env, Step

SEED_LIMIT = 1 << 53


def observation_space(env: Env) -> Any:
    low, high = (0, 255) if env.observation_dtype == np.uint8 else (-1, 1)
    return spaces.Box(low, high, env.observation_shape, env.observation_dtype.type)


def action_space(env: Env) -> Any:
    sizes = [len(values) for values in env.action_parts.values()]
    return spaces.MultiDiscrete(sizes) if len(sizes) > 1 else spaces.Discrete(sizes[0])


class OneAgent:
    """An Env with one agent in each match, and built-in bots in the other seats."""

    def __init__(self, game: Game, envs: int, *, opponents: str | Sequence[str] = "random",
                 seat: int = 0, seats: int | None = None, **options: Any) -> None:
        bots: list[str | None]
        if isinstance(opponents, str):
            seats = set_up(game, seats, options.get("preset"), options.get("settings")).seats
            bots = [opponents for _ in range(seats - 1)]
        else:
            bots = list(opponents)
        if not 0 <= seat <= len(bots):
            raise ValueError(f"there is no seat {seat}. Choose one from 0 to {len(bots)}.")
        bots.insert(seat, None)
        self.env = Env(game, envs, seats, bots=bots, **options)
        self.seat = seat
        self.observation_space = observation_space(self.env)
        self.action_space = action_space(self.env)
        self._seats = len(bots)

    def reset(self, seed: int | None, only: ArrayLike | None = None) -> Step:
        return self.env.reset(None if seed is None else seed % SEED_LIMIT, only=only)

    def step(self, actions: ArrayLike) -> Step:
        given = np.asarray(actions)
        wanted = (self.env.envs, *self.action_space.shape)
        if given.shape != wanted:
            raise ValueError(
                f"actions has the shape {list(given.shape)}, but must have {list(wanted)}.")
        return self.env.step(given[:, None].repeat(self._seats, axis=1))

    def own(self, array: NDArray[Any] | None) -> NDArray[Any]:
        """A copy of the agent's part, since these libraries keep what they are given."""
        assert array is not None
        return array[:, self.seat].copy()
