"""Mock Battlesnake servers on 127.0.0.1, run in threads of the test."""

import json
import socket
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer, ThreadingHTTPServer
from typing import NamedTuple

CIRCLE = ["up", "right", "down", "left"]


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    text: str
    connection: int

    @property
    def body(self):
        return json.loads(self.text)

    @property
    def route(self):
        return "info" if self.method == "GET" else self.path.split("?")[0].rsplit("/", 1)[1]


class Raw(NamedTuple):
    """A reply as it is sent. Without a body, the connection is closed instead."""
    body: bytes | None
    status: int = 200
    headers: dict = {}


def circle(body):
    return {"move": CIRCLE[body["turn"] % 4]}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def setup(self):
        super().setup()
        self.mock = self.server.mock
        self.mock.connections.append(self.connection)

    def finish(self):
        if self.mock.closing == "as the next request comes":
            self.rfile.read(1)
        super().finish()

    def log_message(self, *_):
        pass

    def do_GET(self):
        text = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        request = Request(self.command, self.path, dict(self.headers), text,
                          self.mock.connections.index(self.connection))
        self.mock.requests.append(request)
        reply = self.mock.handlers[request.route](request.body if text else None)
        if not isinstance(reply, Raw):
            reply = Raw(json.dumps(reply).encode())
        self.close_connection = bool(self.mock.closing) or reply.body is None
        if reply.body is None:
            return
        self.send_response(reply.status)
        headers = {"Content-Length": len(reply.body), **reply.headers}
        if self.mock.closing == "announced":
            headers["Connection"] = "close"
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body)

    do_POST = do_GET


class SnakeServer:
    """`handlers` are info, start, move and end: each takes the request's body and gives a reply."""

    def __init__(self, threaded=True, closing=None, port=0, tls=None, **handlers):
        self.handlers = {"info": lambda _: {"apiversion": "1"}, "start": lambda _: {},
                         "move": circle, "end": lambda _: {}, **handlers}
        self.closing = closing
        self.requests = []
        self.connections = []
        kind = ThreadingHTTPServer if threaded else HTTPServer
        self.server = kind(("127.0.0.1", port), Handler)
        self.server.mock = self
        self.server.handle_error = lambda *_: None
        self.port = self.server.server_port
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}"
        if tls:
            self.server.socket = tls.wrap_socket(self.server.socket, server_side=True)
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def bodies(self, route):
        return [request.body for request in self.requests if request.route == route]

    def stop(self):
        self.server.shutdown()
        self.server.server_close()
        for connection in self.connections:
            if connection.fileno() >= 0:
                try:
                    connection.shutdown(socket.SHUT_RDWR)
                except OSError:
                    pass


def snake(name, *body, health=90):
    return {"name": name, "health": health, "body": [{"x": x, "y": y} for x, y in body]}


def request_body(*snakes, turn=0, ruleset="standard", food=(), **settings):
    """A position on 11x11 in which no food appears unless `settings` say so."""
    settings = {"foodSpawnChance": 0, "minimumFood": 0, **settings}
    return {"game": {"ruleset": {"name": ruleset, "settings": settings}}, "turn": turn,
            "board": {"width": 11, "height": 11, "snakes": snakes, "hazards": [],
                      "food": [{"x": x, "y": y} for x, y in food]}}


def cells(points):
    return [[point["x"], point["y"]] for point in points]


def shape(value):
    """Keys in order and the types of values, with one item for each list of objects."""
    if isinstance(value, dict):
        return [(key, shape(item)) for key, item in value.items()]
    return [shape(item) for item in value[:1]] if isinstance(value, list) else type(value)
