"""A real terminal (tmux) and a real display (Xvfb), each private to one test."""

import os
import re
import shlex
import subprocess
import tempfile

import pytest
from PIL import ImageGrab

from support import BUILD, PATIENCE_S, PROGRAM, wait_until

needs_viewer = pytest.mark.skipif(not (BUILD / "agon-view").exists(), reason="no agon-view")


def private_home(folder):
    return {"XDG_CONFIG_HOME": str(folder / "config"), "XDG_STATE_HOME": str(folder / "state")}


class Terminal:
    def __init__(self, folder):
        self.folder = folder
        self.sockets = tempfile.TemporaryDirectory()  # a socket's path must be short

    def tmux(self, *arguments):
        return subprocess.run(["tmux", "-u", "-f", "/dev/null", "-S", self.sockets.name + "/tmux",
                               *map(str, arguments)], capture_output=True, text=True).stdout

    def start(self, *arguments, size=(80, 24), program=PROGRAM, **variables):
        variables = {"TERM": "tmux-256color", "LC_ALL": "C.UTF-8", "NO_COLOR": "",
                     **private_home(self.folder), **variables}
        command = shlex.join(["env", *(f"{key}={value}" for key, value in variables.items()),
                              str(program), *map(str, arguments)])
        inner = shlex.quote(f"echo $$ >pid; exec {command}")
        script = (f"trap : INT QUIT HUP; ulimit -c 0; stty -g >before; sh -c {inner}; code=$?; "
                  "stty -g >after; echo exit $code; read line")
        self.tmux("new-session", "-d", "-x", size[0], "-y", size[1], "-c", self.folder,
                  "sh", "-c", script)

    def text(self, *flags):
        return self.tmux("capture-pane", "-p", *flags)

    def expect(self, pattern, *flags):
        """Waits until the screen shows a regular expression, and returns the match."""
        try:
            return wait_until(lambda: re.search(pattern, self.text(*flags)))
        except AssertionError:
            raise AssertionError(f"{pattern!r} is not on the screen:\n{self.text()}") from None

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def command(self, line):
        self.press("-l", f":{line}\r")

    def pid(self):
        return int((self.folder / "pid").read_text())

    def expect_exit(self, code=0):
        """Checks that the terminal is as it was, and returns what was printed."""
        assert int(self.expect(r"exit (\d+)")[1]) == code, self.text()
        assert (self.folder / "before").read_text() == (self.folder / "after").read_text()
        modes = self.tmux("display", "-p", "#{alternate_on}#{cursor_flag}#{keypad_cursor_flag}")
        assert modes.strip() == "010"
        return self.text("-J", "-S", "-100")

    def close(self):
        self.tmux("kill-server")
        self.sockets.cleanup()


class Display:
    def __init__(self, folder):
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp",
             "-noreset"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.name = ":" + self.server.stdout.readline().strip()
        self.environment = {**without_display(), **private_home(folder), "DISPLAY": self.name}

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True,
                       timeout=PATIENCE_S)

    def on_window(self, *arguments):
        self.xdotool("search", "--sync", "--onlyvisible", "--name", "^agon", *arguments)

    def box_of(self, colour):
        """The smallest rectangle that holds every pixel of a colour, or None."""
        picture = ImageGrab.grab(xdisplay=self.name)
        table = [255 * (level == wanted) for wanted in colour for level in range(256)]
        return picture.point(table).convert("L").point(lambda level: level == 255).getbbox()

    def close(self):
        self.server.terminate()
        self.server.wait()


def without_display():
    return {key: value for key, value in os.environ.items()
            if key not in ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")}
