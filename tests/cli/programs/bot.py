"""A Battlesnake bot that circles, with the habit that its first argument names.

Further arguments are the habit's own.
"""

import json
import os
import random
import signal
import sys
import threading
import time

HABIT, *ARGUMENTS = sys.argv[1:] or ["plain"]
CIRCLE = ["up", "right", "down", "left"]
kept = []


def say(text):
    os.write(1, text.encode())


def spin(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


def in_children(count, work):
    children = []
    for _ in range(count):
        if (child := os.fork()) == 0:
            work()
            os._exit(0)
        children.append(child)
    for child in children:
        os.waitpid(child, 0)


def hold(mebibytes, seconds):
    kept.append(b"x" * (mebibytes << 20))
    time.sleep(seconds)


def leave_descendants(marker):
    """A plain child, one in its own session, and an orphan that ignores what it can."""
    for kind in ("child", "session", "orphan"):
        if os.fork() == 0:
            if kind != "child":
                os.setsid()
            if kind == "orphan" and os.fork() != 0:
                os._exit(0)
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                signal.signal(number, signal.SIG_IGN)
            os.execvp("sleep", [marker, "600"])


def forever(work):
    while True:
        work()


def flood(descriptor, text):
    forever(lambda: os.write(descriptor, text * (65536 // len(text))))


def seconds():
    return int(ARGUMENTS[0]) / 1000


def through_file(path, move):
    with open(path, "w") as file:
        file.write(move)
    with open(path) as file:
        return file.read() or "up"


def in_threads():
    threads = [threading.Thread(target=spin, args=[seconds()]) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


ON_TURN_3 = {
    "exit": lambda: sys.exit(print("last words", file=sys.stderr) or 7),
    "segfault": lambda: os.kill(os.getpid(), signal.SIGSEGV),
    "close": lambda: (os.close(1), time.sleep(600)),
    "deaf": lambda: (os.close(0), say('{"action":"left"}\n'), os._exit(7)),
    "hang": lambda: time.sleep(600),
    "stop": lambda: os.kill(os.getpid(), signal.SIGSTOP),
    "spin": lambda: spin(600),
    "late": lambda: time.sleep(seconds()),
    "junk": lambda: flood(1, b"junk\n"),
    "objects": lambda: flood(1, b"{}\n"),
    "shout": lambda: flood(2, b"noise\n"),
    "mutter": lambda: forever(lambda: (say("junk" * 2000 + "\n"), time.sleep(0.005))),
    "endless": lambda: flood(1, b"x"),
    "unended": lambda: (say('{"action":"left"}'), time.sleep(600)),
    "mute": lambda: sys.stdin.readline(),
    "reply": lambda: (say(ARGUMENTS[0] + "\n"), time.sleep(600)),
    "twice": lambda: say('{"action":"left"}\n'),
    "threads": in_threads,
    "children": lambda: in_children(3, lambda: spin(seconds())),
    "hog": lambda: hold(100, 600),
    "hogs": lambda: in_children(4, lambda: hold(25, 600)),
    "share": lambda: (hold(30, 0), in_children(4, lambda: time.sleep(0.2))),
}
ON_EVERY_TURN = {
    "think": lambda: spin(seconds()),
    "doze": lambda: time.sleep(seconds()),
    "loud": lambda: sys.stderr.buffer.write(b"x" * 1023 * 1024 + b"\n" * 1024),
    "chatty": lambda: say('thinking\n\n{"depth":3}\n[1]\n\x1b[2J\n'),
}
AT_LAUNCH = {
    "slow_start": lambda: time.sleep(seconds()),
    "family": lambda: leave_descendants(ARGUMENTS[0]),
    "ponder": lambda: os.fork() or spin(600),
    "spy": lambda: print(sys.argv, dict(os.environ), file=sys.stderr),
    "descriptors": lambda: print(*sorted(os.listdir("/proc/self/fd")), file=sys.stderr),
}


def act(tick):
    if tick == 3:
        ON_TURN_3.get(HABIT, int)()
    ON_EVERY_TURN.get(HABIT, int)()
    move = CIRCLE[tick % 4]
    if HABIT == "dice" or (HABIT == "moody" and matches > 1):
        move = random.choice(CIRCLE)
    if HABIT == "scratch":
        move = through_file(ARGUMENTS[0].format(pid=os.getpid()), move)
    reply = json.dumps({"action": move})
    if HABIT == "unflushed":
        print(reply)
    elif HABIT == "windows":
        say(f"\ufeff {reply.upper().replace('ACTION', 'action')} \r\n")
    elif HABIT == "boastful":
        say(json.dumps({"shout": "gg \ud83d", "action": move, "nodes": 2**64}) + "\n")
    elif HABIT == "dribble":
        for letter in reply + "\n":
            say(letter)
            os.sched_yield()
    else:
        say(reply + "\n")


AT_LAUNCH.get(HABIT, int)()
matches = 0
for line in sys.stdin:
    message = json.loads(line)
    if HABIT == "spy":
        print(line, end="", file=sys.stderr)
    if message["type"] == "start":
        matches += 1
        if HABIT == "count":
            print("match", matches, file=sys.stderr)
        say("{}\n")
    elif message["type"] == "turn":
        act(message["tick"])
    elif HABIT == "count":
        print("rank", message["rank"], file=sys.stderr)
    elif HABIT == "once":
        break
if HABIT == "family":
    time.sleep(float(ARGUMENTS[1]))
