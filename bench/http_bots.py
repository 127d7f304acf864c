#!/usr/bin/python3
"""Prints the turns a second of a tournament between two instant Battlesnake servers.

agon and both servers share one core, and the whole command is timed. The second figure divides by
the CPU time of all three, which holds on a busy machine too.
"""

import argparse
import json
import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(folder: Path, seeds: int) -> None:
    program = folder / "server"
    subprocess.run(["cc", "-O2", ROOT / "bench/circling_server.c", "-o", program], check=True)
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    command = [str(ROOT / "build/agon"), "tournament", "battlesnake", "--seeds", str(seeds),
               "--jobs", "1", "--out", str(folder / "run.db"), "--json"]
    cpu_before_s = children_cpu_s()
    servers = [subprocess.Popen([program], stdout=subprocess.PIPE, text=True) for _ in range(2)]
    try:
        for server in servers:
            assert server.stdout is not None
            command += ["-b", f"http://127.0.0.1:{int(server.stdout.readline())}"]
        began = time.monotonic()
        run = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        wall_s = time.monotonic() - began
    finally:
        for server in servers:
            server.kill()
            server.wait()
    cpu_s = children_cpu_s() - cpu_before_s
    missed = sum(row["missed_moves"] for row in run["standings"])
    print(f"{run['matches']:,} matches, {run['ticks']:,} turns, {missed} missed moves")
    print(f"{run['ticks'] / wall_s:,.0f} turns a second")
    print(f"{run['ticks'] / cpu_s:,.0f} turns a CPU second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200, help="each is played twice")
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), parser.parse_args().seeds)


if __name__ == "__main__":
    main()
