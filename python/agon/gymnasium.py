"""Gymnasium's Env and VectorEnv, for one agent among built-in bots.

Importing this registers each built-in game, as in `gymnasium.make("agon/battlesnake-v0")`.
"""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._adapting import OneAgent
from ._core import games
from ._setup import Game
from .env import Step

Info = dict[str, Any]

_AUTORESETS = {AutoresetMode.NEXT_STEP: "next-step", AutoresetMode.SAME_STEP: "same-step",
               AutoresetMode.DISABLED: "disabled"}


class Env(gymnasium.Env):
    """`opponents` is one bot's spec, or a list of them. The agent has `seat`.

    The other options are those of agon.Env, and `matches` is the agon.Env that it plays in.
    """

    def __init__(self, game: Game, **options: Any) -> None:
        self._agent = OneAgent(game, 1, autoreset="disabled", **_unrendered(options))
        self.matches = self._agent.env
        self.observation_space = self._agent.observation_space
        self.action_space = self._agent.action_space

    def reset(self, *, seed: int | None = None,
              options: Info | None = None) -> tuple[NDArray[Any], Info]:
        super().reset(seed=seed)
        return self._observe(self._agent.reset(seed))

    def step(self, action: ArrayLike) -> tuple[NDArray[Any], float, bool, bool, Info]:
        step = self._agent.step(np.asarray(action)[None])
        observation, info = self._observe(step)
        return (observation, float(step.reward[0, self._agent.seat]), bool(step.terminated[0]),
                bool(step.truncated[0]), info)

    def action_masks(self) -> NDArray[np.bool_]:
        return self._mask

    def _observe(self, step: Step) -> tuple[NDArray[Any], Info]:
        self._mask: NDArray[np.bool_] = self._agent.own(step.mask)[0]
        return self._agent.own(step.observation)[0], {"action_mask": self._mask.astype(np.int8)}


class VectorEnv(gymnasium.vector.VectorEnv):
    """The same for `num_envs` matches, in any of the three modes of autoreset."""

    def __init__(self, game: Game, num_envs: int = 1, *,
                 autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
                 **options: Any) -> None:
        mode = AutoresetMode(autoreset_mode)
        self._agent = OneAgent(game, num_envs, autoreset=_AUTORESETS[mode], **_unrendered(options))
        self.matches = self._agent.env
        self.metadata = {"autoreset_mode": mode}
        self.num_envs = num_envs
        self.single_observation_space = self._agent.observation_space
        self.single_action_space = self._agent.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(self, *, seed: int | None = None,
              options: Info | None = None) -> tuple[NDArray[Any], Info]:
        super().reset(seed=seed)
        return self._observe(self._agent.reset(seed, (options or {}).get("reset_mask")))

    def step(self, actions: ArrayLike) -> tuple[NDArray[Any], NDArray[Any], NDArray[np.bool_],
                                                NDArray[np.bool_], Info]:
        step = self._agent.step(actions)
        observation, info = self._observe(step)
        ended = step.terminated | step.truncated
        if step.final_observation is not None and ended.any():
            finals = np.full(self.num_envs, None)
            for env in np.flatnonzero(ended):
                finals[env] = step.final_observation[env, self._agent.seat].copy()
            info.update(final_obs=finals, _final_obs=ended, final_info={}, _final_info=ended)
        return (observation, self._agent.own(step.reward), step.terminated.copy(),
                step.truncated.copy(), info)

    def _observe(self, step: Step) -> tuple[NDArray[Any], Info]:
        return self._agent.own(step.observation), {
            "action_mask": self._agent.own(step.mask).view(np.int8),
            "_action_mask": np.ones(self.num_envs, bool)}


def _unrendered(options: dict[str, Any]) -> dict[str, Any]:
    if options.pop("render_mode", None) is not None:
        raise ValueError("there is no render mode. Write a replay with matches.save_replay, and "
                         "watch it with `agon replay view`.")
    return options


for _game in games:
    gymnasium.register(f"agon/{_game}-v0", "agon.gymnasium:Env", kwargs={"game": _game},
                       vector_entry_point="agon.gymnasium:VectorEnv")
