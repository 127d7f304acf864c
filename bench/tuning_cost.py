#!/usr/bin/python3
"""What share of a tuning run is the tuner's own work, with 32 parameters and instant bots?

The runner fits the model, and also stores the matches and holds the bots' files. So its whole time
is an upper bound.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
AGON = ROOT / os.environ.get("AGON_BUILD", "build") / "agon"


def main() -> None:
    games = sys.argv[1] if len(sys.argv) > 1 else "20000"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-O2", ROOT / "bench/circling_bot.c", "-o", "bot"], cwd=folder,
                       check=True)
        # One of them must change the games, or there would be nothing to fit.
        parameters = ["--param=FIRST=1,0,3", *(f"--param=p{index}=0.5,0,1" for index in range(31))]
        run = subprocess.Popen(
            [str(AGON), "tune", "battlesnake", "--seats", "2", "--bot", "cmd:./bot", "--env",
             *parameters, "--games", games, "--confirm-seeds", "0", "-j", "1", "-o", "run.db"],
            cwd=folder, stdout=subprocess.DEVNULL)
        # Until it is reaped, its own time can be told from that of its children.
        os.waitid(os.P_PID, run.pid, os.WEXITED | os.WNOWAIT)
        fields = Path(f"/proc/{run.pid}/stat").read_text().split()
        if run.wait() != 0:
            sys.exit("The run failed.")
    ticks = [int(field) / os.sysconf("SC_CLK_TCK") for field in fields[13:17]]
    own, whole = sum(ticks[:2]), sum(ticks)
    print(f"{games} games took {whole:.1f} s of CPU, and the runner {own:.2f} s: {own / whole:.1%}")


if __name__ == "__main__":
    main()
