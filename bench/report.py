#!/usr/bin/python3
"""Times `agon report` on large real runs. Usage: bench/report.py [BUILD_FOLDER]"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GOAL_SECONDS = 3
GOAL_BYTES = 5_000_000

RUNS = {
    "a million matches, 100 bots": "battlesnake --seeds 102" + " -b random" * 100,
    "29-ship trek": "trek --seats 29 --seeds 1",
    "100,000-tick trek": "trek --seeds 1 --set max_ticks=100000 -b random -b random -b random",
    "100,000-tick snake": "snake --seeds 1 --set max_ticks=100000 -b greedy -b forager -b random",
    "burger's ladder": "burger --seeds 2",
}


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(program: Path, title: str, arguments: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        def agon(line: str) -> dict[str, int]:
            words = [str(program), *line.split(), "--json"]
            result: dict[str, int] = json.loads(subprocess.check_output(words, cwd=folder))
            return result

        run = agon(f"tournament {arguments} --out run.db")
        started, cpu_before = time.monotonic(), children_cpu_seconds()
        report = agon("report run.db -o report.html")
        seconds, cpu = time.monotonic() - started, children_cpu_seconds() - cpu_before
    print(f"{title}: {run['matches']:,} matches of {run['ticks'] // run['matches']:,} ticks, "
          f"{report['recorded']:,} recorded, {report['bytes'] / 1e6:.2f} MB, "
          f"{seconds:.2f} s ({cpu:.2f} s of CPU)", flush=True)
    return seconds < GOAL_SECONDS and report["bytes"] < GOAL_BYTES


def main() -> None:
    program = Path(sys.argv[1] if len(sys.argv) > 1 else "build").resolve() / "agon"
    missed = [title for title, line in RUNS.items() if not measure(program, title, line)]
    if missed:
        sys.exit(f"Over {GOAL_SECONDS} s or {GOAL_BYTES:,} bytes: {'; '.join(missed)}")


if __name__ == "__main__":
    main()
