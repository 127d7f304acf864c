"""PettingZoo's ParallelEnv."""

from typing import Any, Mapping, Sequence

import numpy as np
import pettingzoo
from numpy.typing import NDArray

from ._adapting import SEED_LIMIT, action_space, observation_space
from ._setup import Game
from .env import Env, Step

Observations = dict[str, NDArray[Any]]
Infos = dict[str, dict[str, Any]]


class ParallelEnv(pettingzoo.ParallelEnv):
    """One match, with an agent "seat_N" for each seat that has no bot.

    It takes the options of agon.Env, and `matches` is the agon.Env that it plays in. An agent that
    waits, as for its turn, stays in `agents`; its info has `acting` false and it needs no action.
    """

    metadata = {"name": "agon_v0", "render_modes": []}
    render_mode = None

    def __init__(self, game: Game, *, bots: Sequence[str | None] = (), **options: Any) -> None:
        self.matches = Env(game, 1, bots=bots, autoreset="disabled", **options)
        self._seats = {f"seat_{seat}": seat for seat in range(self.matches.seats)
                       if not bots or not bots[seat]}
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.observation_spaces = {agent: observation_space(self.matches) for agent in self._seats}
        self.action_spaces = {agent: action_space(self.matches) for agent in self._seats}
        self._idle = np.zeros(action_space(self.matches).shape, np.int64)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        self._step: Step = self.matches.reset(None if seed is None else seed % SEED_LIMIT)
        self.agents = list(self.possible_agents)
        return self._observe()

    def step(self, actions: Mapping[str, Any]) -> tuple[Observations, dict[str, float],
                                                        dict[str, bool], dict[str, bool], Infos]:
        seats = {agent: self._seats[agent] for agent in self.agents}
        row = [self._idle] * self.matches.seats
        for agent, seat in seats.items():
            if self._step.acting[0, seat]:
                if agent not in actions:
                    raise ValueError(f"{agent} is acting, so it needs an action.")
                row[seat] = actions[agent]
        step = self.matches.step([row])
        observations, infos = self._observe()
        out = {agent: bool(step.out[0, seat]) for agent, seat in seats.items()}
        cut_short = {agent: bool(step.cut_short[0, seat]) for agent, seat in seats.items()}
        self.agents = [agent for agent in seats if not out[agent]]
        return (observations, {agent: float(step.reward[0, seat]) for agent, seat in seats.items()},
                {agent: out[agent] and not cut_short[agent] for agent in seats}, cut_short, infos)

    def _observe(self) -> tuple[Observations, Infos]:
        step = self._step
        seats = [(agent, self._seats[agent]) for agent in self.agents]
        return ({agent: step.observation[0, seat].copy() for agent, seat in seats},
                {agent: {"action_mask": step.mask[0, seat].astype(np.int8),
                         "acting": bool(step.acting[0, seat])} for agent, seat in seats})
