#!/usr/bin/python3
"""Benchmarks of bots that are programs, as whole tournaments of circling_bot.c against itself.

speed  moves a second with instant bots: on one core, as one job left free, and on all cores
fresh  the time for a match of three ticks between programs that start anew, and between entrants
soak   counts false timeouts among bots that use a fifth of a 20 ms limit, with no bank and twice
       as many jobs as cores; exits with 1 if there is any
"""

import argparse
import json
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
SEATS = 2


def play(agon: Path, matches: int, flags: list[str], think_us: int = 0, one_core: bool = False,
         entrants: bool = False) -> tuple[Any, float]:
    """Returns the standings and the wall time."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "circling")
        home.mkdir()
        subprocess.run(["cc", "-O2", BENCH / "circling_bot.c", "-o", home / "bot"], check=True)
        (home / "bot.toml").write_text(f'run = "./bot {think_us}"')
        spec = "entrant:circling" if entrants else f"cmd:circling/bot {think_us}"
        pin = ["taskset", "-c", str(min(os.sched_getaffinity(0)))] if one_core else []
        command = [*pin, str(agon.resolve()), "tournament", "battlesnake", "--json",
                   "--out", "run.db", "--seeds", str(max(matches // SEATS, 1)), *flags,
                   *["-b", spec] * SEATS]
        began = time.monotonic()
        done = subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE)
        seconds = time.monotonic() - began
        with closing(sqlite3.connect(f"{folder}/run.db")) as database:
            for fault in database.execute("SELECT * FROM faults LIMIT 10"):
                print("fault:", *fault)
        return json.loads(done.stdout), seconds


def faults_in(run: Any) -> int:
    return sum(row["faults"] for row in run["standings"])


def speed(agon: Path, matches: int, repeats: int) -> int:
    cases: dict[str, tuple[list[str], bool]] = {
        "one core": (["--jobs", "1"], True),
        "one job": (["--jobs", "1"], False),
        "all cores": ([], False),
    }
    rates: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(repeats):
        for name, (flags, one_core) in cases.items():
            run, seconds = play(agon, matches, flags, one_core=one_core)
            assert faults_in(run) == 0
            # A duel ends when either snake does, so both move on every tick.
            rates[name].append(run["ticks"] * SEATS / seconds)
    for name, measured in rates.items():
        print(f"{name:10} {statistics.median(measured):9,.0f} moves/s (best {max(measured):,.0f})")
    return 0


def fresh(agon: Path, matches: int) -> int:
    for name, entrants in {"programs": False, "entrants": True}.items():
        flags = ["--fresh", "--jobs", "1", "--set", "max_ticks=3"]
        run, seconds = play(agon, matches, flags, entrants=entrants)
        assert faults_in(run) == 0
        print(f"{name:10} {1000 * seconds / run['matches']:.1f} ms a match")
    return 0


def soak(agon: Path, matches: int, ticks: int) -> int:
    jobs = 2 * len(os.sched_getaffinity(0))
    flags = ["--move-ms", "20", "--bank-ms", "0", "--jobs", str(jobs),
             "--set", f"max_ticks={ticks}"]
    run, seconds = play(agon, matches, flags, think_us=4000)
    print(f"{run['matches']:,} matches, {run['ticks'] * SEATS:,} moves, {jobs} jobs, "
          f"{seconds:.0f} s: {faults_in(run)} faults")
    return 1 if faults_in(run) > 0 else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=["speed", "fresh", "soak"])
    parser.add_argument("matches", type=int, nargs="?", help="2,000; 500 if fresh; soak 20,000")
    parser.add_argument("--agon", type=Path, default=BENCH.parent / "build/agon")
    parser.add_argument("--repeats", type=int, default=5, help="of each speed run (5)")
    parser.add_argument("--ticks", type=int, default=10, help="in each soak match (10; up to 100)")
    options = parser.parse_args()
    if options.benchmark == "speed":
        return speed(options.agon, options.matches or 2000, options.repeats)
    if options.benchmark == "fresh":
        return fresh(options.agon, options.matches or 500)
    return soak(options.agon, options.matches or 20_000, options.ticks)


if __name__ == "__main__":
    sys.exit(main())
