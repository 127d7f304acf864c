"""Logs, figures and move times by tick, and what bots are told of their clocks."""

import json
import sqlite3

import pytest

from referees import bot as line_bot, entered, relay
from screens import needs_viewer
from support import ROOT, compile_library

# It circles, and says what it was told. With "slow" it sleeps through most of a bank at tick 2.
TALKER = """
import json, sys, time
words = sys.argv[1:]
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print("clock", message["move_ms"], message["bank_ms"], file=sys.stderr)
        print("{}", flush=True)
    elif message["type"] == "end":
        print("goodbye", file=sys.stderr)
    else:
        tick = message["tick"]
        if "slow" in words and tick == 2:
            time.sleep(0.3)
        print(f"thinking-{tick}-done bank {message['bank_ms']}", file=sys.stderr)
        if "flood" in words:
            print("x" * 9999, file=sys.stderr)
        if "bytes" in words:
            sys.stderr.buffer.write(b"\\xff\\xfe " + " ".join(words).encode() + b"\\n")
            sys.stderr.flush()
        print(json.dumps({"action": ["up", "left", "down", "right"][tick % 4], "eval": tick / 4,
                          "pin": 918273 if "918273" in words else "no number"}), flush=True)
"""
QUIET = """
import sys
for line in sys.stdin:
    if '"end"' not in line:
        print('{"action": "up"}' if '"turn"' in line else "{}", flush=True)
"""
SERVER = """
import json, os
from http.server import BaseHTTPRequestHandler, HTTPServer
class Handler(BaseHTTPRequestHandler):
    def do_GET(self, reply={}):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())
    def do_POST(self):
        turn = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["turn"]
        print(self.path, turn, flush=True)
        self.do_GET({"move": ["up", "left", "down", "right"][turn % 4], "eval": -turn})
    def log_message(self, *words):
        pass
HTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
"""
PLUGIN = r"""
#include <stdio.h>
#include <unistd.h>
#include "agon_plugin.h"
static const agon_host* host;
static agon_action play(void* brain, const agon_seat* seat, int32_t tick) {
  static const char* moves[] = {"\"up\"", "\"left\"", "\"down\"", "\"right\""};
  char line[40];
  sprintf(line, "tick %d of %d ms", tick, host->move_ms(seat));
  host->log(seat, line);
  host->figure(seat, "bank", host->bank_ms(seat));
  if (tick == 2) usleep(300000);
  return host->action(seat, moves[tick % 4]);
}
AGON_PLUGIN(given) { (host = given)->add_bot(&(agon_bot){"a", 0, 0, play, 0}); }
"""
SOLO = ["battlesnake", "--set", "ruleset=solo", "--set", "max_ticks=40"]


@pytest.fixture(autouse=True)
def talker(agon):
    agon.write("bot.py", TALKER)


def record(agon, bot, *flags):
    agon("match", *SOLO, "-b", bot, "--record", "a.agr", *flags)


def said(agon, tick, replay="a.agr"):
    return agon.json("logs", replay, "--tick", tick)[0]


def series(agon, name, replay="a.agr"):
    return dict(agon.json("logs", replay)[0]["series"][name])


def test_each_line_and_figure_keeps_its_tick_in_a_replay_a_run_and_a_merge(agon):
    bot = "cmd:python3 bot.py"
    record(agon, bot)
    for shard in 0, 1:
        agon("tournament", *SOLO, "--seats", 1, "-b", bot, "--seeds", 2, "--shard", f"{shard}/2",
             "--out", f"{shard}.db")
    agon("merge", "0.db", "1.db", "-o", "run.db")
    agon("replay", "export", "run.db:1", "-o", "b.agr")
    for replay in "a.agr", "run.db:0", "b.agr":
        parts = agon.json("logs", replay)[0]["parts"]
        assert [(part["tick"], part["log"].split()[0]) for part in parts] == [
            (-1, "clock"), *((tick, f"thinking-{tick}-done") for tick in range(40)),
            (40, "goodbye")]
        at_seven = said(agon, 7, replay)
        assert at_seven["log"].startswith("thinking-7-done") and at_seven["log"].count("\n") == 1
        assert list(at_seven["figures"]) == ["eval", "move_ms"]
        assert series(agon, "eval", replay) == {tick: tick / 4 for tick in range(40)}
    assert "(eval 1.75, move_ms " in agon("logs", "a.agr", "--tick", 7).stdout
    assert "ticks 0 to 40" in agon.error("logs", "a.agr", "--tick", 41)


def test_a_program_is_told_its_clock_and_its_slow_move_shows(agon):
    record(agon, "cmd:python3 bot.py slow", "--move-ms", 100, "--bank-ms", 5000)
    assert agon.json("logs", "a.agr")[0]["log"].startswith("clock 100 5000\n")
    banks = [int(said(agon, tick)["log"].split()[-1]) for tick in (0, 3)]
    assert banks[0] == 5000 and 4000 < banks[1] < 5000
    times = series(agon, "move_ms")
    assert max(times, key=times.get) == 2 and times[2] > 250


def test_a_plugin_has_ticks_figures_and_a_clock(agon):
    compile_library(agon.write("bot.c", PLUGIN), agon.folder / "bot.so")
    record(agon, "plugin:bot.so", "--move-ms", 20, "--bank-ms", 5000)
    assert said(agon, 9)["log"] == "tick 9 of 20 ms\n"
    banks = series(agon, "bank")
    assert banks[0] == 5000 and 4000 < banks[3] < 5000
    assert series(agon, "move_ms")[2] >= 300


def test_a_started_server_has_ticks_and_figures(agon):
    agon.write("server.py", SERVER)
    record(agon, "server:python3 server.py")
    assert [said(agon, tick)["log"] for tick in (0, 9, 40)] == [
        "/move 0\n", "/move 9\n", "/end 40\n"]
    assert series(agon, "eval")[9] == -9 and len(series(agon, "move_ms")) == 40


def test_a_relayed_bot_has_ticks(agon):
    agon("tournament", relay(), *entered(a=line_bot(1), b=line_bot(2)), "--seeds", 1, "-o", "r.db")
    parts = agon.json("logs", "r.db:0")[0]["parts"]
    assert [(part["tick"], part["log"].count("turns")) for part in parts] == [
        (0, 1), (1, 1), (2, 1)]


def test_a_match_keeps_megabytes_and_a_run_what_its_cap_allows(agon):
    bot = "cmd:python3 bot.py flood"
    record(agon, bot)
    assert said(agon, 20)["log"].startswith("thinking-20-done")
    run = ["tournament", *SOLO, "--seats", 1, "-b", bot, "--seeds", 1]
    agon(*run, "--out", "cut.db")
    assert "--log-kb raises it" in said(agon, 20, "cut.db:0")["log"]
    assert said(agon, 39, "cut.db:0")["log"].startswith("thinking-39-done")
    agon(*run, "--out", "whole.db", "--log-kb", 500)
    assert said(agon, 20, "whole.db:0")["log"].startswith("thinking-20-done")


def test_a_bot_that_says_nothing_leaves_nothing_in_a_run(agon):
    agon.write("quiet.py", QUIET)
    agon("tournament", "battlesnake", "-b", "cmd:python3 quiet.py", "-b", "random", "--seeds", 2,
         "--out", "run.db")
    with sqlite3.connect(agon.folder / "run.db") as database:
        assert database.execute("SELECT * FROM notes").fetchall() == []
        assert database.execute("PRAGMA table_info(by_tick)").fetchall() == []
    database.close()


def test_hiding_private_text_and_mending_bytes_move_no_line_to_another_tick(agon):
    record(agon, "cmd:python3 bot.py bytes a-very-long-secret-token 918273")
    header = json.loads((agon.folder / "a.agr").read_text().splitlines()[1])
    assert "secret" not in str(header) and "918273" not in str(header)
    first, second = said(agon, 30)["log"].splitlines()
    assert first.startswith("thinking-30-done") and second.startswith("\ufffd\ufffd HIDDEN")


def test_stored_logs_open_with_their_ticks_or_say_that_they_have_none(agon):
    stored = ROOT / "tests/stored"
    for replay in stored / "replay-1-by-tick.agr", f"{stored}/run-1-by-tick.db:0":
        assert said(agon, 7, replay)["log"] == "thinking-7-done bank 2000\n"
        assert series(agon, "eval", replay)[7] == 1.75
    agon.write("run.db", (stored / "run-1-by-tick.db").read_bytes())
    with sqlite3.connect(agon.folder / "run.db") as database:
        database.execute("DROP TABLE by_tick")
    database.close()
    assert "thinking-7-done" in agon("logs", "run.db:0").stdout
    assert "without their ticks" in agon.error("logs", "run.db:0", "--tick", 7)


@needs_viewer
def test_the_viewer_shows_the_lines_and_figures_of_its_tick(agon, terminal):
    record(agon, "cmd:python3 bot.py")
    terminal.start("replay", "view", "a.agr", "--tick", 10, size=(100, 34))
    terminal.expect(r"Tick 10\. Log of [^$]*thinking-10-done[^$]*eval +2\.5 .*█[^$]*move_ms")
    assert terminal.text().count("thinking-") == 1
    terminal.press("Right")
    terminal.expect(r"thinking-11-done[^$]*eval +2\.75")
    terminal.press("f", "End")
    terminal.expect("goodbye")
    assert "eval" not in terminal.text()
