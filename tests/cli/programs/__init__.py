"""Helpers for tests of bots that are programs."""

import os
import shlex
from pathlib import Path

BOT = Path(__file__).with_name("bot.py")
PYTHON = "/usr/bin/python3"


def bot(habit, *arguments, name=None):
    """The -b option for a bot with one of bot.py's habits."""
    words = [PYTHON, "-ISB", BOT, habit, *arguments]
    return ["-b", f"{name or habit}=cmd:{shlex.join(map(str, words))}"]


def short(ticks=8):
    return ["--set", f"max_ticks={ticks}"]


def logs(agon, source):
    """Each bot's log in a match, by name."""
    return {seat["bot"]: seat["log"] for seat in agon.json("logs", source)}


def seats(agon, run):
    return [seat for match in agon.lines("export", run, "--show-private")
            for seat in match["seats"]]


def processes_with(marker):
    """The ids of the processes whose command line holds the marker."""
    found = []
    for entry in filter(str.isdigit, os.listdir("/proc")):
        try:
            if marker.encode() in Path("/proc", entry, "cmdline").read_bytes():
                found.append(int(entry))
        except OSError:
            continue
    return found
