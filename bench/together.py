#!/usr/bin/python3
"""Measures a shared game of trek with 29 real clients, each on a terminal of its own.

All but one fly and fire. The last presses `r` at random moments, and waits for the word that the
console shows only once the master has played that order. The ticks are timed by the master.
"""

import argparse
import os
import pty
import random
import re
import select
import subprocess
import tempfile
import termios
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parents[1] / "build/agon"
CLIENTS = 29


class Terminals:
    def __init__(self, places: list[str]) -> None:
        self.ends: list[int] = []
        self.clients: list[subprocess.Popen[bytes]] = []
        for number in range(CLIENTS):
            ours, theirs = pty.openpty()
            termios.tcsetwinsize(theirs, (24, 80))
            command = [str(PROGRAM), "join", "-t", "xterm-256color", "--name", f"p{number}"]
            self.clients.append(subprocess.Popen(command + places, stdin=theirs, stdout=theirs))
            os.close(theirs)
            self.ends.append(ours)

    def watch(self, seconds: float, word: bytes | None = None) -> bool:
        """Reads every terminal for so long, or until the first shows `word`."""
        deadline = time.monotonic() + seconds
        shown = b""
        while (left := deadline - time.monotonic()) > 0:
            for end in select.select(self.ends, [], [], left)[0]:
                output = os.read(end, 65536)
                shown += output if end == self.ends[0] else b""
            if word and word in shown:
                return True
        return False

    def close(self) -> None:
        for client in self.clients:
            client.kill()
            client.wait()


def cpu_s(process: int) -> float:
    """Of a process and the forks that it has waited for."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def time_keys(terminals: Terminals, seconds: float) -> list[float]:
    luck = random.Random(1)
    delays_ms = []
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        for end in terminals.ends[1:]:
            os.write(end, luck.choice([b"n6", b"t", b"t", b"p", b"\x1bOC"]))
        terminals.watch(luck.uniform(0.15, 0.25))
        start = time.monotonic()
        os.write(terminals.ends[0], b"r")
        # A dead ship takes no orders.
        if terminals.watch(1, b"REPAIRING"):
            delays_ms.append(1000 * (time.monotonic() - start))
        os.write(terminals.ends[0], b"1")  # ends the repair
    return sorted(delays_ms)


def measure(folder: str, seconds: float) -> None:
    places = ["--run-dir", folder, "--state-dir", folder]
    master = subprocess.Popen([str(PROGRAM), "master", "--set", "respawn_ticks=1", *places],
                              stderr=subprocess.PIPE, text=True)
    assert master.stderr and "started" in master.stderr.readline()
    terminals = Terminals(places)
    try:
        terminals.watch(3)
        start, start_cpu_s = time.monotonic(), cpu_s(master.pid)
        delays_ms = time_keys(terminals, seconds)
        share = (cpu_s(master.pid) - start_cpu_s) / (time.monotonic() - start)
    finally:
        terminals.close()
        master.terminate()
    log = master.communicate()[1]
    print(f"clients: {log.count('joined')}")
    print("ticks:", *re.findall(r"ended after (.*)", log))
    print(f"master: {share:.2%} of a core")
    print(f"key to screen, with a tick of 100 ms: median {delays_ms[len(delays_ms) // 2]:.0f} ms, "
          f"worst {delays_ms[-1]:.0f} ms, of {len(delays_ms)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60)
    with tempfile.TemporaryDirectory() as temporary:
        measure(temporary, parser.parse_args().seconds)
