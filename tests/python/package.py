"""The built package, under a name that leaves `agon` to the fixture that runs the program."""

import importlib
import os
import sys

import numpy as np

from support import BUILD

sys.path.insert(0, str(BUILD / "python"))
os.environ["PYTHONPATH"] = str(BUILD / "python")
engine = importlib.import_module("agon")

# Short matches that still have deaths, respawns and teams.
SHORT = {
    "battlesnake": {"seats": 4, "settings": {"max_ticks": 60}},
    "snake": {"seats": 3, "settings": {"max_ticks": 60, "width": 14, "height": 12, "respawn": 3,
                                       "walls": "random"}},
    "burger": {"seats": 2, "settings": {"max_ticks": 80}},
    "trek": {"seats": 4, "settings": {"max_ticks": 40, "teams": 2, "ship_sensors": 20000}},
}


def flags(game, options=None):
    options = options or SHORT[game]
    return [word for key, value in options["settings"].items()
            for word in ("--set", f"{key}={value}")]


def any_actions(env, mask, random):
    """Random actions that the mask allows."""
    scores = (1 + random.random(mask.shape)) * mask
    parts, start = [], 0
    for name, values in env.action_parts.items():
        parts.append(scores[..., start:start + len(values)].argmax(-1))
        start += len(values)
    return np.stack(parts, -1) if len(parts) > 1 else parts[0]
