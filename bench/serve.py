#!/usr/bin/python3
"""Prints the time that `agon serve` adds to a move.

The requests of one four-snake game go over one connection to an instant server, and to `serve` with
bots that take next to no time. What it adds is the difference between the median round trips.
"""

import argparse
import json
import os
import socket
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
AGON = ROOT / os.environ.get("AGON_BUILD", "build") / "agon"


def game_requests(folder: Path) -> list[bytes]:
    """Each /move that the winner is sent, with the official engine's headers."""
    replay, log = folder / "game.agr", folder / "game.jsonl"
    subprocess.run([AGON, "match", "battlesnake", *["-b", "greedy"] * 4, "--set",
                    "max_ticks=300", "--record", replay], check=True, capture_output=True)
    subprocess.run([AGON, "replay", "export", replay, "-o", log], check=True, capture_output=True)
    bodies = [json.loads(line) for line in log.read_text().splitlines()[1:-2]]
    winner = bodies[-1]["board"]["snakes"][0]["id"]
    requests = []
    for body in bodies:
        body["you"] = next(each for each in body["board"]["snakes"] if each["id"] == winner)
        text = json.dumps(body, separators=(",", ":"))
        requests.append(("POST /move HTTP/1.1\r\nHost: 127.0.0.1\r\nUser-Agent: bench\r\n"
                         f"Content-Length: {len(text)}\r\nContent-Type: application/json\r\n"
                         f"Accept-Encoding: gzip\r\n\r\n{text}").encode())
    return requests


def round_trips_ms(command: list[str | Path], requests: list[bytes]) -> list[float]:
    """The command's first line must hold its port as the last number."""
    times = []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            port = int(server.stdout.readline().split(":")[-1].split()[0])
            with socket.create_connection(("127.0.0.1", port)) as connection:
                for request in requests:
                    began = time.perf_counter()
                    connection.sendall(request)
                    reply = connection.recv(4096)
                    times.append((time.perf_counter() - began) * 1000)
                    assert b'{"move":' in reply, reply
        finally:
            server.terminate()
    return times


def measure(folder: Path, games: int) -> None:
    for name in ("circling_server", "circling_bot"):
        subprocess.run(["cc", "-O2", ROOT / f"bench/{name}.c", "-o", folder / name], check=True)
    requests = game_requests(folder) * games
    bare = statistics.median(round_trips_ms([folder / "circling_server"], requests))
    print(f"{len(requests):,} moves; an instant server takes {bare:.3f} ms")
    for kind, spec in [("a built-in bot", "random"), ("a program", f"cmd:{folder}/circling_bot")]:
        times = round_trips_ms([AGON, "serve", spec, "--port", "0"], requests)
        median, slow = statistics.median(times), statistics.quantiles(times, n=100)[98]
        print(f"serve adds {median - bare:.3f} ms with {kind}; 99 in 100 take under {slow:.3f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="how often the game is sent")
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), parser.parse_args().games)


if __name__ == "__main__":
    main()
