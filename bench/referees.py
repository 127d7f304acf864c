#!/usr/bin/python3
"""Benchmarks of games that a referee plays.

speed JAR PEER  games a second of Winter Challenge 2024 with instant bots, beside cg-brutaltester's
                jar; exits with 1 unless a warm JVM's results are those of a new one for each game
cost            agon's own time for a match, and relayed moves a second beside those of programs
timeouts JAR    counts timeouts in Winter Challenge 2024 among bots that use 35 ms of a 50 ms limit,
                under the default options; exits with 1 if any is scored
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from ctypes import CDLL
from dataclasses import dataclass
from os import wait
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
SEATS = 2
PR_SET_CHILD_SUBREAPER = 36


@dataclass
class Timed:
    output: str
    wall: float
    cpu: float


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def timed(*command: object) -> Timed:
    began, cpu = time.monotonic(), children_cpu()
    done = subprocess.run([str(word) for word in command], check=True, text=True,
                          stdout=subprocess.PIPE)
    wall = time.monotonic() - began
    # Orphans come to this process, so that their time is counted too.
    try:
        while True:
            wait()
    except ChildProcessError:
        return Timed(done.stdout, wall, children_cpu() - cpu)


class Bench:
    def __init__(self, agon: Path, folder: Path) -> None:
        self.agon = agon.resolve()
        self.folder = folder
        self.runs = 0

    def build(self, name: str) -> Path:
        subprocess.run(["cc", "-O2", BENCH / f"{name}.c", "-o", self.folder / name], check=True)
        return self.folder / name

    def play(self, game: str, bot: str, matches: int, *flags: object) -> tuple[Any, Timed]:
        self.runs += 1
        run = timed(self.agon, "tournament", game, "--json", *["-b", f"cmd:{bot}"] * SEATS,
                    "--out", self.folder / f"{self.runs}.db", "--seeds", max(matches // SEATS, 1),
                    *flags)
        return json.loads(run.output), run

    def speed(self, jar: Path, peer: Path, games: int) -> int:
        bot = str(self.build("growing_bot"))
        # The peer cuts its referee's command at spaces.
        (self.folder / "referee.jar").symlink_to(jar.resolve())
        game = f"codingame:{self.folder}/referee.jar"
        theirs = timed("java", "-jar", peer, "-p1", bot, "-p2", bot, "-t", 1, "-n", games, "-r",
                       "java --add-opens java.base/java.lang=ALL-UNNAMED "
                       f"-jar {self.folder}/referee.jar")
        warm, ours = self.play(game, bot, games, "--jobs", 1)
        cold, fresh = self.play(game, bot, games, "--jobs", 1, "--set", "warm=false")
        for name, run in {"cg-brutaltester": theirs, "agon": ours, "agon, new JVMs": fresh}.items():
            print(f"{name:16} {games / run.wall:6.2f} games/s, "
                  f"{1000 * run.cpu / games:6.0f} ms of CPU a game: "
                  f"{theirs.wall / run.wall:.1f}x the speed, {theirs.cpu / run.cpu:.1f}x by CPU")
        same = warm["digest"] == cold["digest"]
        print(f"{warm['distinct_games']} distinct games, {count(warm, 'faults')} faults; "
              f"the results of warm and new JVMs are {'the same' if same else 'DIFFERENT'}")
        return 0 if same else 1

    def cost(self, matches: int) -> int:
        instant = self.build("instant_referee")
        bare = timed(instant, "repeat", matches)
        _, ours = self.play(f"referee:{instant} result {{seed}} {{players}}", "true", matches,
                            "--jobs", 1)
        print(f"own cost of a match: {1000 * (ours.wall - bare.wall) / matches:.2f} ms, "
              f"{1000 * (ours.cpu - bare.cpu) / matches:.2f} ms of CPU")
        few = max(matches // 20, SEATS)
        relayed = self.play(f"relay:{instant} relay", f"{instant} bot", few, "--jobs", 1)
        programs = self.play("battlesnake", f"{self.build('circling_bot')} 0", matches // 2,
                             "--jobs", 1)
        for name, (standings, run) in {"relayed": relayed, "programs": programs}.items():
            moves = standings["ticks"] * SEATS
            print(f"{name:9} {moves / run.wall:9,.0f} moves/s, "
                  f"{1e6 * run.cpu / moves:.1f} us of CPU a move")
        return 0

    def timeouts(self, jar: Path, games: int) -> int:
        run, _ = self.play(f"codingame:{jar.resolve()}", f"{self.build('growing_bot')} 35", games)
        print(f"{run['matches']} games: {count(run, 'faults')} scored faults, "
              f"{count(run, 'excused')} excused")
        return 1 if count(run, "faults") > 0 else 0


def count(run: Any, key: str) -> int:
    return sum(row[key] for row in run["standings"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", choices=["speed", "cost", "timeouts"])
    parser.add_argument("jars", type=Path, nargs="*")
    parser.add_argument("--games", type=int, help="200 for speed, 4,000 for cost, 100 for timeouts")
    parser.add_argument("--agon", type=Path, default=BENCH.parent / "build/agon")
    options = parser.parse_args()
    wanted = {"speed": 2, "cost": 0, "timeouts": 1}[options.benchmark]
    if len(options.jars) != wanted:
        parser.error(f"{options.benchmark} takes {wanted} jars")
    CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options.agon, Path(folder))
        if options.benchmark == "speed":
            return bench.speed(options.jars[0], options.jars[1], options.games or 200)
        if options.benchmark == "cost":
            return bench.cost(options.games or 4000)
        return bench.timeouts(options.jars[0], options.games or 100)


if __name__ == "__main__":
    sys.exit(main())
