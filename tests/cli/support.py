"""Helpers for tests that drive the built program. AGON_BUILD names its folder (build/)."""

import json
import os
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("AGON_BUILD", "build")
PROGRAM = BUILD / "agon"
GAMES = ["snake", "battlesnake", "burger", "trek"]
PATIENCE_S = 120


def wait_until(condition):
    """Returns the first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


class Agon:
    def __init__(self, folder):
        self.folder = folder
        self.started = []

    def __call__(self, *arguments, code=0, **options):
        """Runs a command to its end and checks its exit code, unless that is None."""
        options = {"cwd": self.folder, "timeout": PATIENCE_S, **options}
        done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True,
                              **options)
        assert code in (None, done.returncode), f"exit {done.returncode}\n{done.stderr}"
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def lines(self, *arguments, **options):
        return [json.loads(line) for line in self(*arguments, **options).stdout.splitlines()]

    def error(self, *arguments, code=2, **options):
        """The message of a command that must fail and print nothing else."""
        done = self(*arguments, code=code, **options)
        assert done.stdout == ""
        return done.stderr

    def start(self, *arguments, **options):
        """Starts a command in the background. It is killed when the test ends."""
        options = {"cwd": self.folder, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE,
                   "text": True, **options}
        self.started.append(subprocess.Popen([PROGRAM, *map(str, arguments)], **options))
        return self.started[-1]

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def stop_all(self):
        for process in self.started:
            process.kill()
            process.wait()


def compile_library(source, library):
    """Builds a C file into a shared library, with the plugin header in reach."""
    subprocess.run(["cc", "-shared", "-fPIC", "-w", "-I", ROOT / "bots/plugin", source,
                    "-o", library], check=True)
    return library
