"""One match as a forward model."""

import json
from types import ModuleType
from typing import Any, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._setup import Game, HasSetup, Settings, module_of, set_up, set_up_as_started


class Match(HasSetup):
    """The match that `agon match --seed` plays, or one that goes on from a `state`.

    A state has its own luck to come, unless a seed draws that anew.
    """

    __slots__ = ("_match",)

    def __init__(self, game: Game, seats: int | None = None, *, settings: Settings | None = None,
                 preset: str | None = None, seed: int | None = None,
                 state: Mapping[str, Any] | None = None) -> None:
        self._setup = set_up(game, seats, preset, settings)
        self._match: _core.Match = module_of(game).Match(
            self._setup, 1 if seed is None else seed, None if state is None else json.dumps(state))
        if state is not None and seed is not None:
            self._match.redraw(seed)

    @staticmethod
    def from_view(start: Mapping[str, Any], turn: Mapping[str, Any], *, seed: int | None = None,
                  game: ModuleType | None = None) -> "Match":
        """Starts from the `start` and `turn` messages that a bot was sent.

        A bot cannot know the match's luck, so that comes from `seed`, or else from the bot's own.
        """
        if missing := {"game", "seats", "seat", "seed", "config"} - start.keys():
            raise ValueError(f"`start` lacks {', '.join(sorted(missing))}. Pass the whole message.")
        match = object.__new__(Match)
        match._setup = set_up_as_started(start, game)
        match._match = module_of(game).Match.from_turn(
            match._setup, json.dumps(turn), start["seat"], start["seed"] if seed is None else seed)
        return match

    def copy(self, seed: int | None = None) -> "Match":
        """The copy has the same luck to come, unless a seed draws that anew."""
        other = object.__new__(Match)
        other._setup = self._setup
        other._match = self._match.copy()
        if seed is not None:
            other._match.redraw(seed)
        return other

    def __copy__(self) -> "Match":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Match":
        return self.copy()

    def step(self, actions: Sequence[Any] | NDArray[Any], *, chance: bool = True) -> None:
        """Takes an action for each seat: as a bot sends it, or as an Env takes it.

        That of a seat that is not acting is ignored, and may be None. In battlesnake,
        `chance=False` leaves out new food and other random events.
        """
        try:
            self._match.step(actions, chance)
        except TypeError:
            if isinstance(actions, (Sequence, np.ndarray)):
                raise
            raise TypeError("a step takes a list with an action for each seat.") from None

    @property
    def over(self) -> bool:
        return self._match.over()

    @property
    def acting(self) -> list[int]:
        """The seats whose actions the next step takes."""
        return self._match.acting()

    @property
    def ranks(self) -> list[int]:
        """By seat, as things stand. 1 is best, and seats that tie share a rank."""
        return [rank for rank, _ in self._match.placings()]

    @property
    def scores(self) -> list[int]:
        return [score for _, score in self._match.placings()]

    def state(self) -> dict[str, Any]:
        """As the `state` of a line of `agon replay dump`."""
        return dict(json.loads(self._match.state()))

    def view(self, seat: int) -> dict[str, Any]:
        """As a bot in that seat is sent it."""
        return dict(json.loads(self._match.view(seat)))

    def observation(self, seat: int, name: str | None = None) -> NDArray[Any]:
        """As an Env gives it."""
        return self._match.observe(seat, name or "")[0]

    def mask(self, seat: int) -> NDArray[np.bool_]:
        """As an Env gives it."""
        return self._match.observe(seat, "none")[1]
