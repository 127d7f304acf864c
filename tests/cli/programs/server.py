"""A Battlesnake server that circles, with the habit that its first argument names.

It listens on 127.0.0.1 at PORT, and serves one request at a time.
"""

import json
import os
import socket
import sys
import time

HABIT, *ARGUMENTS = sys.argv[1:] or ["plain"]
CIRCLE = ["up", "right", "down", "left"]
kept = []


def seconds():
    return int(ARGUMENTS[0]) / 1000


def spin(duration):
    end = time.thread_time() + duration
    while time.thread_time() < end:
        pass


def reaches(port):
    try:
        socket.create_connection(("127.0.0.1", int(port))).close()
        return True
    except OSError:
        return False


def interfaces():
    with open("/proc/net/dev") as table:
        return [line.split(":")[0].strip() for line in table if ":" in line]


# Circling, a snake survives the default move on this turn from any start.
ON_TURN_3 = {
    "exit": lambda: sys.exit(print("last words", file=sys.stderr) or 7),
    "hang": lambda: time.sleep(600),
    "late": lambda: time.sleep(seconds()),
    "hog": lambda: (kept.append(b"x" * (100 << 20)), time.sleep(600)),
}
ON_EVERY_TURN = {
    "think": lambda: spin(seconds()),
    "frail": lambda: sys.exit(7),
    "loud": lambda: print("x" * (1 << 20)),
}
AT_LAUNCH = {
    "slow_start": lambda: time.sleep(seconds()),
    "stillborn": lambda: sys.exit("no such module"),
    "probe": lambda: print("probe", reaches(ARGUMENTS[0]), interfaces()),
}


def answer(path, body):
    """The status, further headers and the body."""
    if path == "/start":
        print("start", os.environ["PORT"], os.getpid())
    if path == "/end":
        print("end")
    if path != "/move":
        return 200, "", "<html>" if HABIT == "website" else "{}"
    turn = json.loads(body)["turn"]
    if turn == 3:
        ON_TURN_3.get(HABIT, int)()
    ON_EVERY_TURN.get(HABIT, int)()
    if HABIT == "redirect" and turn == 3:
        return 307, f"Location: http://127.0.0.1:{ARGUMENTS[0]}/move\r\n", ""
    return 200, "", json.dumps({"move": CIRCLE[turn % 4]})


def serve(connection):
    with connection, connection.makefile("rb") as stream:
        while line := stream.readline():
            size = 0
            while header := stream.readline().strip():
                if header.lower().startswith(b"content-length:"):
                    size = int(header.split(b":")[1])
            status, headers, body = answer(line.split()[1].decode(), stream.read(size))
            connection.sendall(
                f"HTTP/1.1 {status} OK\r\n{headers}Content-Length: {len(body)}\r\n\r\n{body}"
                .encode())
            if HABIT == "curt":
                return


AT_LAUNCH.get(HABIT, int)()
with socket.socket() as listener:
    listener.bind(("127.0.0.1", int(os.environ["PORT"])))
    listener.listen()
    while True:
        try:
            serve(listener.accept()[0])
        except ConnectionError:
            continue
