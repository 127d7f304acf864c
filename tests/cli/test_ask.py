"""`bot ask` and `bot test`."""

import json
import re
import shlex
import subprocess
import time
from xml.etree import ElementTree

import pytest

from programs import PYTHON, short
from snake_server import SnakeServer, request_body, snake
from support import GAMES

# Logs what it reads, and goes the way that its argument says, or crashes on turn 7.
ECHO = """import json, sys
def choose(message):
    return json.loads(sys.argv[1]) if message.get("turn") != 7 else 1 / 0
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] != "end":
        sys.stderr.write(line)
        reply = {"action": choose(message), "eval": 1.5} if "view" in message else {}
        print(json.dumps(reply), flush=True)
"""
LOOKS = re.compile(r'"customizations":{[^}]*}')


def echo(action, python=PYTHON):
    return f"cmd:{python} echo.py {shlex.quote(json.dumps(action))}"


@pytest.fixture(autouse=True)
def files(agon):
    agon.write("echo.py", ECHO)
    snakes = [{**snake("a", (5, 5), (5, 4), (5, 3)), "id": "a"},
              {**snake("b", (0, 0), (1, 0), (2, 0)), "id": "b"}]
    for name, turn in (("corner", 5), ("seven", 7)):
        body = {**request_body(*snakes, turn=turn), "you": snakes[1]}
        agon.write(f"positions/{name}.json", json.dumps(body))


def ask(agon, spec, *options, **more):
    return agon.json("bot", "ask", "battlesnake", spec, "positions/corner.json", *options, **more)


@pytest.mark.parametrize("game", GAMES)
def test_the_input_is_what_the_bot_reads_here_and_in_a_match_from_there(agon, game):
    agon("match", game, "-b", "random", "-b", "random", *short(8), "--record", "a.agr")
    action = agon.json("bot", "ask", game, "random", "a.agr:4", "--seat", 1)["action"]
    question = ["bot", "ask", game, echo(action), "a.agr:4", "--seat", 1]
    answer = agon.json(*question)
    assert (answer["action"], answer["figures"]) == (action, {"eval": 1.5}) and answer["ms"] > 0
    assert answer["log"] == agon(*question, "--input").stdout
    agon("match", game, "-b", "random", "-b", echo(action), "--from", "a.agr:4",
         "--record", "b.agr", "--show-private")
    assert agon.json("logs", "b.agr")[1]["log"].startswith(answer["log"])


def test_a_bot_plays_the_files_you_and_otherwise_a_seat_that_acts(agon):
    assert [ask(agon, "territory", "--seat", 0)[key] for key in ("seat", "action")] == [1, "up"]
    agon("match", "battlesnake", "--record", "a.agr")
    assert agon.json("bot", "ask", "battlesnake", "greedy", "a.agr:1")["seat"] == 0
    assert "seat 0 or 1" in agon.error("bot", "ask", "battlesnake", "greedy", "a.agr", "--seat", 2)


def test_a_plugin_is_asked_and_its_faults_are_survived(agon, plugin):
    agon("match", "battlesnake", "--record", "a.agr")
    assert ask(agon, f"plugin:{plugin}#confess")["log"] == "still here\n"
    assert ask(agon, f"plugin:{plugin}#stillborn", code=1)["fault"] == "crash"
    doze = ["bot", "ask", "battlesnake", f"plugin:{plugin}#doze", "a.agr", "--move-ms", 20,
            "--bank-ms", 0]
    assert agon.json(*doze, code=1)["fault"] == "timeout"
    assert agon.json(*doze, "--debug")["action"] == "up"


def test_a_server_is_asked_and_its_default_move_is_no_answer(agon):
    def slowly(_):
        time.sleep(0.2)
        return {"move": "left"}

    server = SnakeServer(move=slowly)
    try:
        assert ask(agon, server.url, "--move-ms", 20, "--debug")["action"] == "left"
        sent = ask(agon, server.url, "--move-ms", 20, "--input")["input"]
        received = next(request.text for request in server.requests if request.route == "move")
        assert LOOKS.sub("", sent) == LOOKS.sub("", received) + "\n"
        assert ask(agon, server.url, "--move-ms", 20, code=1)["action"] is None
    finally:
        server.stop()


def test_pdb_has_the_terminal_and_no_clock(terminal):
    spec = echo("up", f"{PYTHON} -m pdb -c 'break choose' -c continue")
    terminal.start("bot", "ask", "battlesnake", spec, "positions/corner.json", "--debug",
                   "--move-ms", 1, "--bank-ms", 0)
    terminal.expect(r"\(Pdb\)")
    terminal.press("p message['turn'] * 1111", "Enter")
    terminal.expect("5555")
    terminal.press("continue", "Enter")
    assert 'chose "up"' in terminal.expect_exit()


def test_gdb_can_run_the_position_again_and_again(agon, terminal):
    agon.write("bot.c", """#include <stdio.h>
        #include <string.h>
        int choose(char* turn) { return puts(strstr(turn, "turn\\":5") ? "saw it" : "no"); }
        int main() { char s[9999]; fgets(s, 9999, stdin); choose(fgets(s, 9999, stdin)); }""")
    subprocess.run(["cc", "-g", "bot.c", "-o", "bot"], cwd=agon.folder, check=True)
    terminal.start("bot", "ask", "battlesnake", "cmd:gdb -q -nx ./bot", "positions/corner.json",
                   "--debug", size=(200, 60))
    terminal.expect(r"\(gdb\)")
    terminal.press("break choose", "Enter", "run", "Enter")
    terminal.expect("Breakpoint 1, choose")
    terminal.press("delete 1", "Enter", "continue", "Enter", "run", "Enter")
    terminal.expect(r"(?s)saw it.*saw it.*exited normally")
    terminal.press("quit", "Enter")
    terminal.expect_exit()


def test_debugging_never_takes_a_bot_out_of_the_sandbox(agon):
    assert "outside the sandbox" in agon.error(
        "bot", "ask", "battlesnake", echo("up"), "positions/corner.json", "--debug", "--sandbox")


def test_a_suite_counts_wrong_moves_and_faults_and_writes_junit(agon):
    agon.write("positions/suite.toml", """\ufeffgame = "Battlesnake"\r
        [[positions]]
        from = "seven.json"
        avoid = ["left"]
        [[positions]]
        from = "corner.json"
        best = ["up", "right"]
        [[positions]]
        name = "<wrong>"
        from = "corner.json"
        avoid = "up"
        """)
    result = agon.json("bot", "test", "positions/suite.toml", echo("up"), "--junit", "j.xml",
                       code=1)
    assert (result["passed"], result["failed"]) == (1, 2)
    assert [each["fault"] for each in result["positions"]] == ["crash", None, None]
    cases = ElementTree.parse(agon.folder / "j.xml").findall(".//testcase")
    assert [(case.get("name"), case.find("failure") is None) for case in cases] == [
        ("seven.json", False), ("corner.json", True), ("<wrong>", False)]
    assert "ZeroDivisionError" in cases[0].find("failure").text


def test_an_action_in_a_suite_stands_for_all_that_have_its_parts(agon):
    agon("match", "burger", *short(), "--record", "a.agr")
    agon.write("s.toml", """game = "burger"
        positions = [{from = "a.agr:3", best = [{move = "left"}], avoid = [{resign = true}]}]""")
    agon("bot", "test", "s.toml", echo({"move": "left", "pepper": True}))
    agon("bot", "test", "s.toml", echo({"move": "left", "resign": True}), code=1)
    agon("bot", "test", "s.toml", echo({"move": "up"}), code=1)


@pytest.mark.parametrize("lists, words", [
    ('best = {move = "up", Pepper = true}, avoid = {move = "up", pepper = true}', "both best"),
    ('best = {move = "up", Move = "left"}', "twice"),
])
def test_letter_case_hides_no_contradiction_in_a_suite(agon, lists, words):
    agon.write("s.toml", f'game = "burger"\npositions = [{{from = "a.agr:3", {lists}}}]')
    assert words in agon.error("bot", "test", "s.toml", "random")


@pytest.mark.parametrize("lines, words", [
    ('from = "positions/corner.json"', "line 2: this position tests nothing"),
    ('from = "positions/corner.json"\nbest = ["upp"]', "line 4"),
    ('from = "positions/corner.json"\nbets = ["up"]', "nearest is 'best'"),
    ('from = "positions/corner.json"\nbest = []', "list is empty"),
    ('from = "positions/corner.json"\nbest = ["up"]\navoid = ["up"]', "both best and avoid"),
    ('from = "gone.json"\nbest = ["up"]', "position 1"),
    ('best = ["up"]', "has no file"),
])
def test_a_wrong_suite_is_refused_with_its_place(agon, lines, words):
    agon.write("s.toml", f'game = "battlesnake"\n[[positions]]\n{lines}\n')
    assert words in agon.error("bot", "test", "s.toml", "random")
