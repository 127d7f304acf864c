"""Stored runs as data."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._setup import FilePath, module_of

BATCH_LIMIT = 1 << 24


@dataclass(frozen=True, eq=False)
class Samples:
    """A row for each choice that a bot made. The arrays are yours to keep."""

    observation: NDArray[Any]
    mask: NDArray[np.bool_]
    action: NDArray[Any]
    outcome: NDArray[np.float32]
    """How the seat did in the end, from -1 to 1, as the reward "rank" pays it."""
    rank: NDArray[np.uint8]
    score: NDArray[np.int64]
    match: NDArray[np.int64]
    tick: NDArray[np.int32]
    seat: NDArray[np.uint8]
    bot: NDArray[np.int16]
    """A place in Run.bots."""

    def __len__(self) -> int:
        return len(self.action)


class Run:
    """A run's file, which may still be growing. `game` is the module of a game of your own."""

    def __init__(self, path: FilePath, game: ModuleType | None = None) -> None:
        self.path = Path(path).absolute()
        self._module = module_of(game)
        self.bots: list[str] = self._module.bot_names(os.fsencode(path))

    def summary(self) -> dict[str, Any]:
        """All that `agon standings --json` prints, with the verdict of a sequential test."""
        return dict(json.loads(self._ask("standings", "--json")))

    def standings(self) -> list[dict[str, Any]]:
        """A record for each bot, best first."""
        summary = self.summary()
        if "standings" not in summary:
            raise ValueError("a tuning run has no standings. Its values are in summary().")
        return list(summary["standings"])

    def results(self) -> list[dict[str, Any]]:
        """A record for each seat of each match, with the fields of `agon export`."""
        records = []
        for line in self._ask("export").splitlines():
            match = json.loads(line)
            seats = match.pop("seats")
            if "data" in match:
                match["match_data"] = match.pop("data")
            records += [{**match, "seat": seat, **result} for seat, result in enumerate(seats)]
        return records

    def samples(self, observation: str | None = None, *, bots: Sequence[str] = (),
                batch: int = 16_384) -> Iterator[Samples]:
        """Plays the run back, and yields the choices of these bots, or of all, in order of play."""
        if not 1 <= batch <= BATCH_LIMIT:
            raise ValueError(f"batch is {batch}, but must be 1 to {BATCH_LIMIT}.")
        names = [bots] if isinstance(bots, str) else list(bots)
        reader = self._module.Samples(os.fsencode(self.path), observation or "", names)
        return _batches(reader, batch)

    def _ask(self, *words: str) -> bytes:
        program = Path(self._module.__file__).with_name(self._module.program)
        done = subprocess.run([program, *words, self.path], capture_output=True, check=False)
        # The exit code 1 is the verdict of a sequential test.
        if done.returncode not in (0, 1):
            error = ValueError if done.returncode == 2 else OSError
            raise error(done.stderr.decode(errors="replace").removeprefix("agon: ").strip())
        return done.stdout


def _batches(reader: _core.Samples, size: int) -> Iterator[Samples]:
    while len((arrays := reader.read(size))["action"]):
        if not reader.has_wide_actions():
            arrays["action"] = arrays["action"].astype(np.uint8)
        yield Samples(**arrays)
