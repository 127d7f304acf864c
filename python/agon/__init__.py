"""Deterministic multi-agent environments, a forward model, and tournaments as data.

The modules agon.gymnasium, agon.pettingzoo and agon.sb3 hold the interfaces of those libraries.
"""

from ._core import games
from .env import Env, Step
from .match import Match
from .policies import Policy, rate, run_bot
from .runs import Run, Samples

__all__ = ["Env", "Match", "Policy", "Run", "Samples", "Step", "games", "rate", "run_bot"]
