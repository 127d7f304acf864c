"""`serve`, which offers any bot as a Battlesnake server."""

import gzip
import http.client
import json
import os
import select
import shlex
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from programs import PYTHON, bot, processes_with, short
from snake_server import request_body, snake
from support import PATIENCE_S, PROGRAM, wait_until

CIRCLE = ["up", "right", "down", "left"]
# Only "right" is safe for it, and a circling bot does not choose that on turn 0 or 3.
CORNERED = snake("me", (0, 10), (0, 9), (0, 8))
RIVAL = snake("rival", (8, 1), (8, 2), (8, 3))
LONG_MS = 60_000


class Served:
    def __init__(self, agon, spec, *options):
        self.errors = agon.folder / "errors.txt"
        with self.errors.open("w") as errors:
            self.process = agon.start("serve", spec, "--port", 0, "--json", *options, stderr=errors)
        text = ""
        while not text.rstrip().endswith("}"):
            line = self.process.stdout.readline()
            assert line, self.errors.read_text()
            text += line
        self.url, self.port = json.loads(text)["url"], json.loads(text)["port"]

    def send(self, method, path, body=None, headers={}):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        try:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            return reply.status, json.loads(reply.read() or "null")
        finally:
            connection.close()

    def post(self, route, *snakes, game="g", turn=0, timeout=LONG_MS):
        body = request_body(*(snakes or [CORNERED, RIVAL]), turn=turn)
        body["game"].update(id=game, timeout=timeout)
        status, reply = self.send("POST", route, json.dumps({**body, "you": {"id": "me"}}))
        assert status == 200, reply
        return reply.get("move")

    def raw(self, data):
        with socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE_S) as connection:
            connection.sendall(data)
            return connection.recv(100)


def program(habit, *arguments):
    return bot(habit, *arguments)[1]


@pytest.mark.parametrize("settings", [[], ["--set", "map=royale", "--set", "shrink_every=3"],
                                      ["--set", "ruleset=wrapped"]])
def test_a_served_program_sees_and_plays_as_it_does_directly(agon, settings):
    agon("bot", "new", "python", "battlesnake", "mine")
    spec = f"cmd:{PYTHON} -SB mine/bot.py"
    served = f"server:{shlex.quote(str(PROGRAM))} serve {shlex.quote(spec)}"
    results = [agon.json("match", "battlesnake", "-b", "random", "-b", f"mine={each}",
                         "-b", "greedy", "-b", "random", *settings, *short(40),
                         "--move-ms", LONG_MS) for each in (spec, served)]
    assert results[0]["hash"] == results[1]["hash"]
    assert results[1]["seats"][1]["missed_moves"] == 0


@pytest.mark.skipif("AGON_SHARED" not in os.environ, reason="needs the official engine's requests")
def test_it_answers_the_official_engines_requests(agon):
    served = Served(agon, "greedy", "--color", "#336699", "--latency-ms", 0)
    capture = Path(os.environ["AGON_SHARED"], "battlesnake/http-capture.jsonl").read_text()
    for row in map(json.loads, capture.splitlines()):
        status, reply = served.send(row["method"], row["path"], row["body"] or None, row["headers"])
        assert status == 200
        if row["method"] == "GET":
            assert reply == {"apiversion": "1", "color": "#336699"}
        if row["path"].endswith("/move"):
            assert reply["move"] in CIRCLE
    assert "refused" not in served.errors.read_text()


def test_a_bot_keeps_its_seat_when_others_are_gone_and_hears_the_end(agon):
    served = Served(agon, program("spy"))
    first = snake("first", (5, 5), (5, 4), (5, 3))
    served.post("/start", first, CORNERED, RIVAL)
    served.post("/move", RIVAL, CORNERED, turn=1)
    served.post("/move", CORNERED, turn=2)
    served.post("/end", CORNERED, turn=2)
    lines = served.errors.read_text().splitlines()
    start, turn, end = [json.loads(line) for line in lines if line.startswith("{")][-3:]
    assert (start["seat"], start["seats"], turn["turn"], end["rank"]) == (1, 3, 1, 1)
    assert [each["body"][:1] for each in turn["view"]["snakes"]] == [[], [[0, 10]], [[8, 1]]]


def test_a_bot_is_told_the_requests_time_and_no_bank(agon):
    served = Served(agon, program("spy"), "--latency-ms", 100)
    for route in "/start", "/move", "/end":
        served.post(route)
    wait_until(lambda: '"end"' in served.errors.read_text())
    start, turn, _ = map(json.loads, served.errors.read_text().splitlines()[-3:])
    assert (start["move_ms"], start["bank_ms"], turn["bank_ms"]) == (LONG_MS - 100, 0, 0)


def test_games_are_played_at_once_each_with_its_own_bot(agon):
    served = Served(agon, program("hang"), "--bank-ms", 0)
    for turn in range(3):
        assert [served.post("/move", game=game, turn=turn) for game in "ab"] == [CIRCLE[turn]] * 2
    with ThreadPoolExecutor() as threads:
        stuck = threads.submit(served.post, "/move", game="a", turn=3)
        assert served.post("/move", game="c") == "up"
        assert not stuck.done()
        served.process.terminate()
        stuck.exception()
    assert served.process.wait(PATIENCE_S) == 0


@pytest.mark.parametrize("kind, habit", [("cmd", "hang"), ("cmd", "segfault"), ("cmd", "junk"),
                                         ("plugin", "crash"), ("plugin", "spin")])
def test_a_bot_that_fails_gets_a_safe_move_and_then_plays_again(agon, plugin, kind, habit):
    served = Served(agon, program(habit) if kind == "cmd" else f"plugin:{plugin}#{habit}",
                    "--bank-ms", 0, "--start-ms", 1000)
    moves = []
    while "starts again" not in served.errors.read_text():
        moves.append(served.post("/move", timeout=400))
    assert "right" in moves[-2:] and f"went right without {habit}" in served.errors.read_text()
    wait_until(lambda: served.post("/move", timeout=400) == "up")


def test_a_late_move_is_not_taken_for_the_next_turns(agon):
    served = Served(agon, program("late", 1500), "--bank-ms", LONG_MS, "--latency-ms", 1000)
    moves = [served.post("/move", turn=turn, timeout=2000) for turn in range(5)]
    assert moves[3] == "right" and "left" not in moves


def test_games_that_never_end_are_forgotten(agon):
    marker = str(agon.folder / "marker")
    served = Served(agon, program("plain", marker), "--games", 2, "--forget-ms", 300)
    for game in "abcd":
        assert served.post("/move", game=game) == "up"
    wait_until(lambda: len(processes_with(marker)) == 1)
    assert served.post("/move", game="a", turn=1) == "up"


def test_large_and_bad_requests_are_refused_and_it_goes_on(agon):
    served = Served(agon, "greedy")
    head = b"POST /move HTTP/1.1\r\n"
    assert b" 413 " in served.raw(head + b"Content-Length: 99999999999\r\n\r\n")
    assert b" 413 " in served.raw(head + b"Expect: 100-continue\r\nContent-Length: 2000000\r\n\r\n")
    assert b" 411 " in served.raw(head + b"\r\n")
    assert b" 400 " in served.raw(head + b"Long: " + b"x" * 1_200_000)
    large = b" " * 1_200_000
    assert served.send("POST", "/move", iter([large]))[0] == 413
    packed = gzip.compress(large)
    # conda-forge's cpp-httplib cannot unpack a body, and refuses it for that.
    assert served.send("POST", "/move", packed, {"Content-Encoding": "gzip"})[0] in (400, 413)
    assert served.send("POST", "/elsewhere", "{}")[0] == 404
    off_board = {**request_body(snake("me", (20, 20))), "you": "me"}
    for body, cause in [("", "no turn"), ("{", "not closed"), (b"\xff", "not a JSON object"),
                        (json.dumps(request_body(CORNERED)), "you is missing"),
                        (json.dumps(off_board), "board")]:
        status, reply = served.send("POST", "/move", body)
        assert status == 400 and cause in reply["error"]
    assert served.post("/move") == "right"


def test_idle_connections_hold_up_neither_a_move_nor_stopping(agon):
    marker = str(agon.folder / "marker")
    served = Served(agon, program("plain", marker))
    idle = [socket.create_connection(("127.0.0.1", served.port)) for _ in range(100)]
    assert served.post("/move") == "up"
    assert select.select(idle, [], [], 0)[0] == []
    served.process.send_signal(signal.SIGINT)
    assert served.process.wait(PATIENCE_S) == 0
    wait_until(lambda: not processes_with(marker))


def test_it_listens_on_loopback_and_refuses_a_port_in_use_or_a_bad_bot(agon):
    served = Served(agon, "random")
    listeners = [line.split()[1] for line in Path("/proc/net/tcp").read_text().splitlines()
                 if line.split()[3] == "0A" and line.split()[1].endswith(f":{served.port:04X}")]
    assert listeners == [f"0100007F:{served.port:04X}"]
    assert "already in use" in agon.error("serve", "random", "--port", served.port, code=3)
    assert "greedy" in agon.error("serve", "greddy", "--port", 0)
    assert "cannot run" in agon.error("serve", "cmd:./nothing", "--port", 0, code=3)
