"""Takes a policy into tournaments."""

import json
import os
import sys
from types import ModuleType
from typing import Any, Callable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._setup import FilePath, Game, Settings, module_of, set_up, set_up_as_started
from .env import Step
from .runs import Run

# Takes observations [n, ...] and masks [n, actions], and returns n actions.
Policy = Callable[[NDArray[Any], NDArray[np.bool_]], ArrayLike]


def _action_shape(setup: _core.Setup) -> tuple[int, ...]:
    parts = len(setup.action_parts())
    return (parts,) if parts > 1 else ()


def _ask(policy: Policy, observation: NDArray[Any], mask: NDArray[np.bool_],
         action_shape: tuple[int, ...]) -> NDArray[Any]:
    actions = np.asarray(policy(observation, mask))
    wanted = (len(mask), *action_shape)
    if actions.shape != wanted or actions.dtype.kind not in "iu":
        raise ValueError(f"the policy returned {actions.dtype} of shape {list(actions.shape)}, "
                         f"but must return whole numbers of shape {list(wanted)}.")
    return actions


def rate(game: Game, policy: Policy | Mapping[str, Policy], bots: Sequence[str], out: FilePath, *,
         seeds: int | None = None, seed: int = 1, seats: int | None = None,
         settings: Settings | None = None, preset: str | None = None, opening_ticks: int = 0,
         observation: str | None = None, envs: int = 256, threads: int = 1) -> Run:
    """Plays the round robin of `agon tournament`, `envs` matches at a time, and stores it in `out`.

    Its bots are the policy, or several by name, and the built-in `bots`, each as "[NAME=]SPEC".
    """
    policies = policy if isinstance(policy, Mapping) else {"policy": policy}
    setup = set_up(game, seats, preset, settings)
    run: _core.PolicyRun = module_of(game).PolicyRun(
        setup, os.fsencode(out), list(policies), [bots] if isinstance(bots, str) else list(bots),
        seeds, seed, opening_ticks, envs, observation or "", threads)
    env, seated, action_shape = run.env(), run.seated(), _action_shape(setup)
    step = Step(**env.arrays())
    actions = np.zeros(seated.shape + action_shape, np.int64)
    try:
        while run.refill():
            for bot, choose in enumerate(policies.values()):
                asked = step.acting & (seated == bot)
                if asked.any():
                    actions[asked] = _ask(choose, step.observation[asked], step.mask[asked],
                                          action_shape)
            env.step(actions)
    finally:
        run.finish()
    return Run(out, game if isinstance(game, ModuleType) else None)


def run_bot(policy: Policy, observation: str | None = None, *,
            game: ModuleType | None = None) -> None:
    """Plays as a `cmd:` bot until its input ends, asking the policy for one action at a time."""
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            setup, seat = set_up_as_started(message, game), message["seat"]
            reader: _core.TurnReader = module_of(game).TurnReader(setup, observation or "")
            action_shape = _action_shape(setup)
            print("{}", flush=True)
        elif message["type"] == "turn":
            action = _ask(policy, *reader.read(setup, line, seat), action_shape)[0]
            print(f'{{"action":{setup.action_json(action)}}}', flush=True)
