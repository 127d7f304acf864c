#!/usr/bin/python3
"""Times whole tournaments of plugins on one core, by CPU time, in every game, small and large.

`random` as a plugin is set against the same class built in. The starter of `bot new plugin` shows
what a move costs when it reads the plain view by name and gives its action as JSON.
"""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

BUILD = Path(__file__).resolve().parents[1] / "build"


class Case(NamedTuple):
    game: str
    seats: int
    seeds: int
    settings: str = ""


CASES = [Case("battlesnake", 2, 30_000),
         Case("battlesnake", 4, 12_000),
         Case("battlesnake", 16, 800, "width=25 height=25"),
         Case("snake", 2, 1_500),
         Case("snake", 10, 200, "walls=random width=128 height=64"),
         Case("snake", 2, 30, "max_ticks=100000"),
         Case("burger", 2, 3_000),
         Case("trek", 2, 400),
         Case("trek", 29, 3)]


def play(agon: Path, case: Case, bot: str) -> tuple[Any, float]:
    """Returns the standings, and the nanoseconds of CPU time for a tick."""
    Path("run.db").unlink(missing_ok=True)
    command = [str(agon), "tournament", case.game, "--seats", str(case.seats), "--json",
               "--seeds", str(case.seeds), "--out", "run.db", *["-b", bot] * case.seats,
               *[f"--set={setting}" for setting in case.settings.split()]]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        run = json.load(process.stdout)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0 and not any(row["faults"] for row in run["standings"])
    return run, 1e9 * (usage.ru_utime + usage.ru_stime) / run["ticks"]


def time_random(agon: Path, case: Case, repeats: int) -> None:
    rounds = []
    for _ in range(repeats):  # in turn, since a machine's speed drifts
        built_in, built_in_ns = play(agon, case, "random")
        plugin, plugin_ns = play(agon, case, f"plugin:{BUILD}/bench/librandom_plugin.so")
        assert built_in["digest"] == plugin["digest"]
        rounds.append((plugin_ns, built_in_ns, built_in_ns / plugin_ns))
    plugin_ns, built_in_ns, ratio = (statistics.median(column) for column in zip(*rounds))
    print(f"random, {case.game}, {case.seats} seats {case.settings}: {plugin_ns:,.0f} ns a tick, "
          f"built in {built_in_ns:,.0f} ns, {ratio:.2f}x the speed")


def time_starter(agon: Path, game: str) -> None:
    subprocess.run([agon, "bot", "new", "plugin", game, game], check=True, capture_output=True)
    subprocess.run(["make", "-sC", game], check=True)
    _, tick_ns = play(agon, Case(game, 2, 50, "max_ticks=500"), f"plugin:{game}/bot.so")
    print(f"starter, {game}, 2 seats: {tick_ns:,.0f} ns a tick")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="only these")
    parser.add_argument("--agon", type=Path, default=BUILD / "agon")
    parser.add_argument("--repeats", type=int, default=5, help="of each run of random (5)")
    options = parser.parse_args()
    agon = options.agon.resolve()
    cases = [case for case in CASES if case.game in options.games or not options.games]
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for case in cases:
            time_random(agon, case, options.repeats)
        for game in dict.fromkeys(case.game for case in cases):
            time_starter(agon, game)


if __name__ == "__main__":
    main()
