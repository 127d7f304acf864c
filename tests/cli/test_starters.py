"""bot new and bot check."""

import os
import re
import shlex
import subprocess

import pytest

from programs import PYTHON, bot, seats, short
from snake_server import SnakeServer
from support import GAMES, ROOT

# Long enough for sense to beat chance.
TICKS = {"snake": 200, "battlesnake": 300, "burger": 300, "trek": 500}


def check(agon, spec, *flags, code=1):
    return agon.json("bot", "check", "battlesnake", spec, *flags, code=code)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", ["python", "javascript", "cpp", "plugin"])
def test_each_starter_beats_random_by_the_commands_that_are_printed(agon, language, game):
    starter = agon.json("bot", "new", language, game, "my bots/it's")
    if starter["build"]:
        subprocess.run(starter["build"], shell=True, check=True, cwd=agon.folder,
                       capture_output=True, env={**os.environ, "CXXFLAGS": "-O0 -Wall -Werror"})
    run = agon.json(*shlex.split(starter["command"])[1:], "--seeds", 3, *short(TICKS[game]),
                    "--out", "a.db")
    assert run["standings"][0]["bot"] == "it's"
    played = seats(agon, "a.db")
    assert {seat["fault"] for seat in played} == {None}
    totals = [sum(seat["score"] for seat in played if (seat["bot"] == "it's") == mine)
              for mine in (True, False)]
    assert totals[0] > totals[1]
    assert agon.json("bot", "check", game, starter["spec"], "--seats", 2, *short(100))["ok"]


@pytest.mark.parametrize("language", ["python", "javascript", "cpp", "plugin"])
def test_a_starter_is_written_whole(agon, language):
    for game in GAMES:
        for name in agon.json("bot", "new", language, game, game)["files"]:
            assert not re.search("@[A-Z]+@", (agon.folder / name).read_text())


def test_starters_can_be_handed_in_as_they_are(agon):
    for language in ("python", "javascript", "cpp"):
        agon("bot", "new", language, "battlesnake", f"class/{language}")
    makefile = agon.folder / "class/cpp/Makefile"
    makefile.write_text(makefile.read_text().replace("-O2", "-O0"))
    run = agon.json("tournament", "battlesnake", "--entrants", "class", "--seeds", 1, *short())
    assert {row["bot"]: row["faults"] for row in run["standings"]} == {
        "python": 0, "javascript": 0, "cpp": 0}


@pytest.mark.parametrize("command", [f"{PYTHON} python/bot.py", "node javascript/bot.mjs"])
def test_the_starter_for_any_game_plays_its_default_action(agon, command):
    program, name = command.split()
    text = (ROOT / "bots/starters/any" / name).read_text()
    agon.write(name, text.replace("@ACTION@", '{"move":"none"}'))
    assert agon.json("bot", "check", "burger", f"cmd:{command}", *short())["ok"]


def test_a_starter_overwrites_nothing(agon):
    agon.write("mine/bot.toml", "precious")
    assert "already exists" in agon.error("bot", "new", "python", "snake", "mine")
    assert "cannot make the folder" in agon.error("bot", "new", "python", "snake", "mine/bot.toml")
    assert "nearest is 'python'" in agon.error("bot", "new", "pyton", "snake", "other")
    assert os.listdir(agon.folder / "mine") == ["bot.toml"] and agon.files() == ["mine"]


@pytest.mark.parametrize("habit, kind, words", [
    (["unflushed"], "timeout", "flush"),
    (["reply", '{"move":"up"}'], "timeout", 'with an "action"'),
    (["reply", '{"action":"north"}'], "bad-reply", "Choose from"),
    (["exit"], "crash", "at tick 3"),
    (["slow_start", 5000], "start", "--start-ms"),
    (["doze", 120], "slow", "on average"),
    (["dice"], "not-repeatable", "between two runs of one seed"),
    (["moody"], "remembers", "--fresh"),
], ids=lambda value: value[0] if isinstance(value, list) else "")
def test_check_says_what_is_wrong(agon, habit, kind, words):
    chance = kind in ("not-repeatable", "remembers")
    report = agon.json("bot", "check", "snake", bot(*habit)[1], *short(100 if chance else 4),
                       "--move-ms", 100, "--bank-ms", 400, "--start-ms", 1000, code=1)
    problem, = report["problems"]
    assert not report["ok"] and problem["kind"] == kind and words in problem["detail"]


def test_check_finds_a_scratch_file_that_copies_of_the_bot_share(agon):
    problem, = check(agon, bot("scratch", "move.txt")[1])["problems"]
    assert problem["kind"] == "not-parallel" and "scratch file" in problem["detail"]
    check(agon, bot("scratch", "move-{pid}.txt")[1], *short(), code=0)


def test_check_tells_a_bot_that_answers_before_it_has_read_the_question(agon):
    agon.write("bot.sh", """echo '{"action": "up"}'; sleep 600""")
    problem, = check(agon, "cmd:sh bot.sh", "--start-ms", 200)["problems"]
    assert "before it had read the start message" in problem["detail"]


def test_check_does_not_tell_a_server_to_use_a_seed(agon):
    server = SnakeServer(
        move=lambda _: {"move": "up" if len(server.bodies("start")) == 1 else "left"})
    try:
        problem, = check(agon, server.url, "--move-ms", 60_000, *short())["problems"]
    finally:
        server.stop()
    assert problem["kind"] == "not-repeatable" and "A server gets no seed" in problem["detail"]


def test_check_shows_the_log_of_a_crash(agon):
    assert "| last words" in agon("bot", "check", "battlesnake", bot("exit")[1], code=1).stdout


def test_check_takes_any_kind_of_bot(agon, plugin):
    assert "random is fine" in agon("bot", "check", "trek", "random").stdout
    assert check(agon, f"plugin:{plugin}#circle", code=0)["moves"] > 0
    assert check(agon, f"plugin:{plugin}#crash")["problems"][0]["kind"] == "crash"


def test_check_counts_a_servers_bad_moves(agon):
    good, bad = SnakeServer(), SnakeServer(move=lambda _: {"move": "north"})
    try:
        report = check(agon, good.url, "--move-ms", 60_000, *short(), code=0)
        assert report["moves"] == len(good.bodies("move")) > 0
        assert check(agon, bad.url, *short())["problems"][0]["kind"] == "missed-moves"
    finally:
        good.stop()
        bad.stop()


def test_check_takes_a_submission(agon):
    agon("bot", "new", "python", "battlesnake", "mine")
    assert check(agon, "entrant:mine", *short(), code=0)["bot"] == "mine"
    agon.write("mine/bot.toml", 'run = "true"\nbuild = "false"')
    assert "the build exited" in check(agon, "entrant:mine/")["problems"][0]["detail"]


def test_check_breaks_off_the_matches_of_a_thoughtful_bot(agon):
    report = agon.json("bot", "check", "snake", bot("doze", 50)[1], "--set", "respawn=1")
    assert report["ok"] and 32 <= report["moves"] <= 4 * 41
