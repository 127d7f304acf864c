"""Finds a game's compiled module, and settles its settings and seats."""

import json
import os
from numbers import Integral
from types import ModuleType
from typing import Any, Mapping

from . import _core

# The name of a built-in game, or the module that agon_add_python_module made of another.
Game = str | ModuleType
Settings = Mapping[str, Any]
FilePath = str | os.PathLike[str]


def module_of(game: Game | None) -> Any:
    return game if isinstance(game, ModuleType) else _core


def require_whole(**numbers: object) -> None:
    for name, number in numbers.items():
        if number is not None and not isinstance(number, Integral):
            raise TypeError(f"{name} must be a whole number, not {number!r}.")


def _as_typed(value: object) -> str:
    return json.dumps(value) if isinstance(value, (list, tuple, dict)) else str(value)


def set_up(game: Game, seats: int | None, preset: str | None,
           settings: Settings | None) -> _core.Setup:
    """Settings are taken as `--set` takes them."""
    require_whole(seats=seats)
    if not isinstance(settings or {}, Mapping):
        raise TypeError("settings must be a dict, such as {'max_ticks': 100}.")
    name = game.games[0] if isinstance(game, ModuleType) else game
    assignments = [f"{key}={_as_typed(value)}" for key, value in (settings or {}).items()]
    setup: _core.Setup = module_of(game).Setup(name, seats, preset, "{}", assignments)
    return setup


def set_up_as_started(start: Mapping[str, Any], game: ModuleType | None) -> _core.Setup:
    """From the `start` message of the bot protocol."""
    setup: _core.Setup = module_of(game).Setup(start["game"], start["seats"], None,
                                               json.dumps(start["config"]), [])
    return setup


class HasSetup:
    """What an Env and a Match both say about their game."""

    __slots__ = ("_setup",)
    _setup: _core.Setup

    @property
    def game(self) -> str:
        return self._setup.game

    @property
    def seats(self) -> int:
        return self._setup.seats

    @property
    def settings(self) -> dict[str, Any]:
        """All of them, with the defaults filled in."""
        return dict(json.loads(self._setup.settings()))

    @property
    def action_parts(self) -> dict[str, list[str]]:
        """The names of each part's values. A simple action has the one part "action"."""
        return dict(self._setup.action_parts())

    @property
    def action_names(self) -> list[Any]:
        """The name of each action or, if an action has several parts, such a list for each."""
        parts = [values for _, values in self._setup.action_parts()]
        return list(parts[0]) if len(parts) == 1 else list(parts)
