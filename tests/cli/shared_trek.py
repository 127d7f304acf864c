"""A shared game of trek in a test's own folders, and two ways to sit in it."""

import os
import pty
import select
import socket
import struct
import subprocess
import termios
from collections import namedtuple

from screens import private_home
from support import PATIENCE_S, PROGRAM, wait_until

HELLO, STOP, ORDERS, FAREWELL, WELCOME, ROSTER, VIEW = range(7)
SELF_DESTRUCT = 4
View = namedtuple("View", "tick seat position")


def frame(kind, body=b""):
    return struct.pack("<HB", len(body) + 1, kind) + body


def hello(name, protocol=1):
    return frame(HELLO, struct.pack("<iH", protocol, len(name.encode())) + name.encode())


class RawClient:
    """Speaks the protocol itself, and keeps every byte that it is sent."""

    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE_S)
        # A test's folder can lie too deep for a socket's address.
        folder = os.open(path.parent, os.O_PATH)
        try:
            self.socket.connect(f"/proc/self/fd/{folder}/{path.name}")
        finally:
            os.close(folder)
        self.stream = self.socket.makefile("rb")
        self.heard = b""

    def next(self, kind):
        """The body of the next message of this kind, or None once the master hangs up."""
        try:
            while head := self.stream.read(2):
                body = self.stream.read(struct.unpack("<H", head)[0])
                self.heard += body
                if body[0] == kind:
                    return body[1:]
        except ConnectionResetError:
            pass
        return None

    def view(self, wanted=lambda view: True):
        while True:
            body = self.next(VIEW)
            tick, _, seat, _, alive = struct.unpack_from("<4iH", body)
            view = View(tick, seat, body[19:27] if alive else None)
            if wanted(view):
                return view

    def die(self):
        self.view(lambda view: view.position)
        self.socket.sendall(frame(ORDERS, bytes([0, 0, 0, 0, 0, SELF_DESTRUCT, 0])))
        self.view(lambda view: not view.position)

    def close(self):
        self.stream.close()
        self.socket.close()


class Client:
    """The real client on a bare terminal, which is read only when a test asks."""

    def __init__(self, command, **options):
        self.terminal, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
        self.process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs,
                                        start_new_session=True, **options)
        os.close(theirs)
        self.output = ""

    def read(self):
        assert select.select([self.terminal], [], [], PATIENCE_S)[0], self.output
        try:
            self.output += os.read(self.terminal, 65536).decode(errors="replace")
        except OSError:
            return False
        return True

    def expect(self, *texts):
        while not any(text in self.output for text in texts):
            assert self.read(), self.output

    def finish(self):
        while self.read():
            pass
        return self.process.wait()

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)


class Site:
    def __init__(self, agon):
        self.agon = agon
        self.run = agon.folder / "run/agon/trek"
        self.state = agon.folder / "state/agon/trek"
        self.environment = {**os.environ, "TERM": "vt100", "LC_ALL": "C.UTF-8",
                            "XDG_RUNTIME_DIR": str(agon.folder / "run"),
                            **private_home(agon.folder)}
        self.opened = []

    def __call__(self, *arguments, **options):
        return self.agon(*arguments, env=self.environment, **options)

    def json(self, *arguments):
        return self.agon.json(*arguments, env=self.environment)

    def error(self, *arguments, **options):
        return self.agon.error(*arguments, env=self.environment, **options)

    def scores(self):
        return {row["name"]: row for row in self.json("scores")}

    def log(self):
        path = self.state / "master.log"
        return path.read_text() if path.exists() else ""

    def host(self, *options, tick_ms=10):
        """Starts a master, and returns its process once it listens."""
        before = self.log().count("master started")
        master = self.agon.start("master", "--for-join", "--tick-ms", tick_ms, *options,
                                 env=self.environment, umask=0)
        wait_until(lambda: self.log().count("master started") > before or master.poll() is not None)
        assert master.poll() is None, master.stderr.read()
        return master

    def keep(self, seat):
        self.opened.append(seat)
        return seat

    def call(self, name=None):
        client = self.keep(RawClient(self.run / "master.sock"))
        if name:
            client.socket.sendall(hello(name))
        return client

    def client(self, *arguments, before=(), program=PROGRAM, **options):
        command = [*before, program, "join", "trek", *map(str, arguments)]
        return self.keep(Client(command, env=self.environment, cwd=self.agon.folder, **options))

    def join_in(self, terminal, *arguments):
        terminal.start("join", "trek", *arguments, XDG_RUNTIME_DIR=self.agon.folder / "run")

    def close(self):
        for seat in self.opened:
            seat.close()
        self("stop", code=None)
