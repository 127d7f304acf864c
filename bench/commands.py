#!/usr/bin/python3
"""Times whole commands, from process start to exit. Each figure is a median of several runs."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BUILD = Path(__file__).resolve().parents[1] / "build"
GAMES = ["snake", "battlesnake", "burger", "trek"]
CORE = min(os.sched_getaffinity(0))


@dataclass
class Timing:
    seconds: float
    peak_mb: float
    output: bytes

    def json(self) -> Any:
        return json.loads(self.output)


def run_once(arguments: list[str], one_core: bool, keep_output: bool) -> Timing:
    Path("out.db").unlink(missing_ok=True)
    pin = ["taskset", "-c", str(CORE)] if one_core else []
    began = time.perf_counter()
    with subprocess.Popen([*pin, BUILD / "agon", *arguments],
                          stdout=subprocess.PIPE if keep_output else subprocess.DEVNULL) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return Timing(time.perf_counter() - began, usage.ru_maxrss / 1024, output)


def timed(*arguments: object, repeats: int = 3, one_core: bool = True,
          keep_output: bool = True) -> Timing:
    runs = [run_once([*map(str, arguments)], one_core, keep_output) for _ in range(repeats)]
    return Timing(statistics.median(run.seconds for run in runs),
                  max(run.peak_mb for run in runs), runs[0].output)


def workload(matches: int, seats: int = 4) -> list[object]:
    return ["tournament", "battlesnake", "--seats", seats, *["-b", "random"] * seats,
            "--set", "food_chance=16", "--seeds", matches // seats, "--json"]


def whole_runs() -> None:
    matches = 400_000
    for seats in (2, 4):
        played = timed(*workload(matches, seats), "--out", "out.db")
        ticks = played.json()["ticks"]
        print(f"tournament, {seats} snakes, one core: {ticks / played.seconds:,.0f} turns/s, "
              f"{Path('out.db').stat().st_size / matches:.0f} bytes a match")
    os.rename("out.db", "run.db")
    verified = timed("replay", "verify", "run.db")
    print(f"replay verify, one core: {ticks / verified.seconds:,.0f} turns/s")
    for form in ("jsonl", "csv"):
        exported = timed("export", "run.db", "--format", form, keep_output=False)
        print(f"export {form}: {matches / exported.seconds:,.0f} matches/s")
    print(f"why: {matches / timed('why', 'run.db').seconds:,.0f} matches/s")
    for shard in range(2):
        timed(*workload(matches), "--shard", f"{shard}/2", "--out", f"{shard}.db", repeats=1)
    merged = timed("merge", "0.db", "1.db", "--out", "out.db")
    print(f"merge, standings included: {matches / merged.seconds:,.0f} matches/s")


def start_up() -> None:
    for game in GAMES:
        ladder = [bot["name"] for bot in timed("bots", game, "--json", repeats=1).json()
                  if bot["ladder"]]
        for bot in ladder:
            match = timed("match", game, "-b", bot, "-b", bot, repeats=21, one_core=False)
            print(f"match {game}, two of {bot}: {match.seconds * 1000:.1f} ms")


def default_tournaments() -> None:
    for game in GAMES:
        one, two = (timed("tournament", game, "--jobs", jobs, "--out", "out.db", one_core=False)
                    for jobs in (1, 2))
        print(f"tournament {game}: {one.seconds:.2f} s with one job, {two.seconds:.2f} s with two "
              f"({one.seconds / two.seconds:.2f}x)")


def memory() -> None:
    for matches in (100_000, 10_000_000):
        run = timed(*workload(matches), "--out", "out.db", repeats=1)
        print(f"{matches:,} matches, one core: {run.json()['ticks'] / run.seconds:,.0f} turns/s, "
              f"{run.peak_mb:.0f} MB at the peak")


def large_inputs() -> None:
    """What storing and rating cost on top of the bare tick loop."""
    cases = [("battlesnake", 4, 4, 20_000, "width=19 height=19 ruleset=royale"),
             ("battlesnake", 16, 16, 1_500, "width=25 height=25 ruleset=wrapped"),
             ("battlesnake", 2, 100, 20, "width=11"),
             ("snake", 10, 10, 400, "walls=random"),
             ("snake", 2, 2, 150, "max_ticks=100000"),
             ("burger", 1, 2, 10_000, "lives=3"),
             ("trek", 2, 2, 1_500, "max_ticks=3000"),
             ("trek", 29, 29, 5, "max_ticks=3000")]
    for game, seats, bots, seeds, settings in cases:
        common = [game, "--seats", seats, "--json", *[f"--set={each}" for each in settings.split()]]
        bare = timed("profile", *common, "--seconds", 0.5, repeats=1).json()["ticks_per_second"]
        run = timed("tournament", *common, *["-b", "random"] * bots, "--seeds", seeds,
                    "--out", "out.db", repeats=1)
        rate = run.json()["ticks"] / run.seconds
        print(f"{game}, {bots} bots at {seats} seats, {settings}: {rate:,.0f} ticks/s, "
              f"{rate / bare:.0%} of the bare loop")


def main() -> None:
    parts: dict[str, Callable[[], None]] = {part.__name__: part for part in (
        whole_runs, start_up, default_tournaments, large_inputs, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)} (all)")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in parser.parse_args().parts or parts:
            parts[name]()


if __name__ == "__main__":
    main()
