"""Stable-Baselines3's VecEnv, which steps all of its matches in one call."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common import vec_env

from ._adapting import OneAgent
from ._setup import Game
from .env import Step


class VecEnv(vec_env.VecEnv):
    """Takes the options of agon.gymnasium.Env. `matches` is the agon.Env that it plays in."""

    render_mode = None

    def __init__(self, game: Game, envs: int = 1, **options: Any) -> None:
        self._agent = OneAgent(game, envs, autoreset="same-step", **options)
        self.matches = self._agent.env
        super().__init__(envs, self._agent.observation_space, self._agent.action_space)

    def reset(self) -> NDArray[Any]:
        self._step: Step = self._agent.reset(self._seeds[0])
        self._reset_seeds()
        return self._agent.own(self._step.observation)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._agent.step(actions)

    def step_wait(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.bool_],
                                 list[dict[str, Any]]]:
        step = self._step
        assert step.final_observation is not None
        ended = step.terminated | step.truncated
        infos: list[dict[str, Any]] = [{} for _ in ended]
        for env in np.flatnonzero(ended):
            infos[env] = {
                "terminal_observation": step.final_observation[env, self._agent.seat].copy(),
                "TimeLimit.truncated": bool(step.truncated[env])}
        return self._agent.own(step.observation), self._agent.own(step.reward), ended, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self._agent.own(self._step.mask)

    def close(self) -> None:
        """There is nothing to release before the object goes."""

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Any = None,
                   **kwargs: Any) -> list[Any]:
        """Calls a method that has a result for each env, as action_masks does."""
        results = getattr(self, method_name)(*args, **kwargs)
        return [results[env] for env in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
