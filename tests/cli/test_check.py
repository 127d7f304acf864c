"""agon check and agon baseline, and the baselines in results/."""

import json
import os
import re
import shlex
import subprocess
import tomllib
from xml.etree import ElementTree

import pytest

from support import GAMES, ROOT

RESULTS = sorted((ROOT / "results").glob("*.toml"))

TOURNAMENT = """game = "battlesnake"
seeds = 2
move_ms = 20000
[settings]
max_ticks = 6
[[bots]]
name = "<mine> & co"
spec = "cmd:/usr/bin/python3 -S bot.py"
[[bots]]
spec = "random"
"""

# It walks in a square, and at tick 2 does what it is given.
BOT = """import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print("{}", flush=True)
    elif message["type"] == "turn":
        action = ["up", "left", "down", "right"][message["tick"] %% 4]
        if message["tick"] == 2:
            %s
        print(json.dumps({"action": action}), flush=True)
"""


@pytest.fixture
def golden(agon):
    agon.write("t.toml", TOURNAMENT)
    agon.write("bot.py", BOT % "pass")
    assert "recorded 4 matches" in agon("check", "t.toml", "--update").stdout
    return agon.folder / "t.golden"


def test_a_changed_bot_is_named_with_commands_that_show_both_versions(agon, golden):
    agon.write("bot.py", BOT % "action = 'up'")
    report = agon.json("check", "t.toml", code=1)
    failure = report["failures"][0]
    assert not report["ok"] and len(report["failures"]) == 4
    assert [failure[key] for key in ("match", "tick", "field", "cause", "bot")] == [
        0, 3, "snakes[0].body[0]", "bot", "<mine> & co"]
    for version in ("was", "now"):
        shown = json.loads(agon(*shlex.split(failure["commands"][version])[1:]).stdout)
        assert shown["state"]["snakes"][0]["body"][0] == failure[version]
    subprocess.run(failure["commands"]["replays"], shell=True, check=True, cwd=agon.folder)
    assert agon.json("replay", "diff", "was.agr", "now.agr", code=1)["tick"] == 3
    assert 'chose "up", was "down"' in agon("check", "t.toml", code=1).stdout


def test_an_update_sums_up_what_changed(agon, golden):
    agon.write("bot.py", BOT % "action = 'up'")
    assert "in 4 of 4 matches (bot 4;" in agon("check", "t.toml", "--update").stdout
    assert agon.json("check", "t.toml")["failures"] == []


def test_an_update_leaves_an_equal_baseline_alone(agon, golden):
    os.utime(golden, (1, 1))
    assert "unchanged" in agon("check", "t.toml", "--update").stdout
    assert golden.stat().st_mtime == 1


def test_a_baseline_depends_on_neither_folder_nor_jobs_nor_layout_of_the_file(agon):
    plain = 'game = "snake"\nseeds = 3\n[[bots]]\nspec = "random"\n[[bots]]\nspec = "greedy"\n'
    agon.write("a/t.toml", plain)
    agon.write("b/u.toml", "\ufeff# Saved on Windows\r\n\r\n" + plain.replace("\n", "\r\n"))
    agon("check", "a/t.toml", "--update", "--jobs", 1)
    agon("check", "u.toml", "--update", "--jobs", 3, cwd=agon.folder / "b")
    assert (agon.folder / "a/t.golden").read_bytes() == (agon.folder / "b/u.golden").read_bytes()


def test_a_crash_is_a_fault_and_is_never_recorded(agon, golden):
    before = golden.read_bytes()
    agon.write("bot.py", BOT % "sys.exit(3)")
    failure = agon.json("check", "t.toml", "--update", code=1)["failures"][0]
    assert (failure["cause"], failure["tick"], failure["field"]) == ("fault", 2, None)
    assert "crash" in failure["detail"]
    assert golden.read_bytes() == before


@pytest.mark.parametrize("old, new, message", [
    ("seeds = 2", "seeds = 3", "seeds is 3, was 2"),
    ("max_ticks = 6", "max_ticks = 7", "settings.max_ticks is 7, was 6"),
    ("move_ms = 20000", "", "limits.move_ms is 500"),
    ('"random"', '"greedy"', 'bots[1].name is "greedy"'),
    ("seeds = 2", 'seed = "random"', "Set seed to a number"),
    ("seeds = 2", "seeds = 50001", "at most 100,000 matches"),
])
def test_a_changed_tournament_is_an_error(agon, golden, old, new, message):
    agon.write("t.toml", TOURNAMENT.replace(old, new))
    assert message in agon.error("check", "t.toml")


def test_a_missing_or_damaged_baseline_is_an_error_until_it_is_recorded_again(agon, golden):
    whole = golden.read_bytes()
    golden.unlink()
    assert "no baseline" in agon.error("check", "t.toml")
    for damaged, message in [(b"", "not a baseline"), (whole[:16], "damaged"),
                             (whole.replace(b"baseline 1", b"baseline 2"), "newer agon"),
                             (whole.replace(b"health", b"wealth"), "damaged"),
                             (whole[:-1], "damaged")]:
        golden.write_bytes(damaged)
        assert message in agon.error("check", "t.toml")
    assert "cut short" in agon("check", "t.toml", "--update").stdout
    assert golden.read_bytes() == whole


def test_junit_has_a_case_for_each_match_and_for_each_error(agon, golden):
    agon.write("bot.py", BOT % "action = 'up'")
    agon.write("new.toml", 'game = "snake"\n')
    agon.write("report.xml", "from the last run")
    agon("check", "new.toml", "t.toml", "--junit", "report.xml", code=2)
    report = ElementTree.parse(agon.folder / "report.xml")
    assert report.find(".//testcase").get("name") == "match 0: <mine> & co v random"
    assert [failure.get("type") for failure in report.iter("failure")] == ["bot"] * 4
    assert "no baseline" in report.find(".//error").get("message")
    assert ".xml" in agon.error("check", "--junit", "new.toml", "t.toml")


def test_the_baselines_in_results_hold_and_pass_the_sync_test(agon):
    report = agon.json("check", "--sync", *RESULTS, code=None)
    assert report["failures"] == [] and report["ok"]
    assert sum(path.with_suffix(".golden").stat().st_size for path in RESULTS) < 1_500_000


@pytest.mark.parametrize("game", GAMES)
def test_the_baselines_cover_every_built_in_bot_and_ruleset(agon, game):
    played = [agon.json("baseline", path)["tournament"] for path in RESULTS
              if tomllib.loads(path.read_text())["game"] == game]
    assert {bot["spec"].split(":")[0] for each in played for bot in each["bots"]} == {
        bot["name"] for bot in agon.json("bots", game)}
    for key, value in played[0]["settings"].items():
        # Battlesnake's maps have their pinned hashes in tests/sim/battlesnake/maps_test.cpp.
        if isinstance(value, str) and value and key != "map":
            message = agon.error("match", game, "--set", f"{key}=?")
            choices = re.search(r"Choose from: (.*)\.", message)[1].split(", ")
            assert {each["settings"][key] for each in played} == set(choices)
    has_mode = {"snake": lambda each: each["settings"]["respawn"] == 0,
                "battlesnake": lambda each: each["settings"]["width"] > 11,
                "burger": lambda each: each["seats"] == 2,
                "trek": lambda each: each["settings"]["teams"] > 0}[game]
    assert set(map(has_mode, played)) == {False, True}


def test_the_reference_tournament_is_reproduced_by_its_command(agon):
    page = (ROOT / "results/README.md").read_text()
    command = re.search(r"^\./run (tournament .*)", page, re.MULTILINE)[1]
    run = agon.json(*shlex.split(command))
    assert run["digest"] in page
    for row in run["standings"]:
        assert "| {bot} | {wins} | {draws} | {losses} |".format(**row) in page
