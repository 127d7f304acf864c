"""Recording, verifying, dumping and comparing replays."""

import json
import sqlite3

import pytest

from support import GAMES


def record(agon, name, *arguments, game="snake"):
    return agon.json("match", game, "--set", "max_ticks=60", "--record", name, *arguments)


@pytest.mark.parametrize("game", GAMES)
def test_a_dump_has_each_state_and_the_actions_that_led_to_it(agon, game):
    match = record(agon, "a.agr", game=game)
    agon("replay", "verify", "a.agr")
    ticks = agon.lines("replay", "dump", "a.agr")
    assert [line["tick"] for line in ticks] == list(range(match["ticks"] + 1))
    assert not any(ticks[0]["actions"]) and all(ticks[1]["actions"])
    assert agon.lines("replay", "dump", "a.agr", "--tick", 4) == [ticks[4]]


def test_a_dump_agrees_with_the_forward_model(agon):
    record(agon, "a.agr", "-b", "random", "-b", "random", "-b", "random", game="battlesnake")
    ticks = agon.lines("replay", "dump", "a.agr")
    requests = "\n".join(json.dumps({"state": before["state"], "actions": after["actions"]})
                         for before, after in zip(ticks, ticks[1:]))
    stepped = agon.lines("step", "battlesnake", input=requests)
    assert [state["snakes"] for state in stepped] == [line["state"]["snakes"] for line in ticks[1:]]


def test_a_changed_action_is_named_by_its_tick(agon):
    record(agon, "a.agr", game="battlesnake")
    lines = (agon.folder / "a.agr").read_text().splitlines()
    lines[2 + 5] = lines[2 + 5][:-1] + str(int(lines[2 + 5][-1]) ^ 1)
    agon.write("b.agr", "\n".join(lines))
    assert agon.json("replay", "verify", "b.agr", code=1)["failures"][0]["tick"] == 5
    assert "checksum" in agon.error("replay", "dump", "b.agr")


def test_a_cut_replay_is_incomplete_for_every_command(agon):
    record(agon, "a.agr")
    agon.write("cut.agr", (agon.folder / "a.agr").read_bytes()[:-30])
    for command in ("replay verify", "replay dump", "replay diff a.agr", "logs",
                    "replay export -o out.agr", "replay render -o out.png"):
        assert "cut.agr: the replay is incomplete" in agon.error(*command.split(), "cut.agr")


@pytest.mark.parametrize("ending", ["\r\n", "\r", "\r\r\n", " \n\n"])
def test_line_endings_do_not_damage_a_replay(agon, ending):
    record(agon, "a.agr")
    agon.write("b.agr", "\ufeff" + (agon.folder / "a.agr").read_text().replace("\n", ending))
    agon("replay", "verify", "b.agr")
    assert agon("replay", "dump", "b.agr").stdout == agon("replay", "dump", "a.agr").stdout


def test_diff_names_the_first_tick_and_field(agon):
    record(agon, "a.agr", "-b", "random", "-b", "greedy")
    record(agon, "b.agr", "-b", "random", "-b", "random")
    assert agon.json("replay", "diff", "a.agr", "a.agr")["same"]
    found = agon.json("replay", "diff", "a.agr", "b.agr", code=1)
    left, right = (agon.lines("replay", "dump", name) for name in ("a.agr", "b.agr"))
    tick = found["tick"]
    assert left[tick - 1]["state"] == right[tick - 1]["state"]
    assert left[tick]["state"] != right[tick]["state"]
    assert found["field"].startswith("snakes[1].") and found["first"] != found["second"]


def test_a_match_of_a_run_exports_to_the_same_replay(agon):
    agon("tournament", "snake", "--seeds", 1, "--set", "max_ticks=60", "--out", "a.db")
    agon("replay", "export", "a.db:3", "-o", "a.agr")
    agon("replay", "diff", "a.db:3", "a.agr")
    assert "no match 12. The nearest is 11" in agon.error("replay", "dump", "a.db:12")
    assert "as in a.db:0" in agon.error("replay", "dump", "a.db")


@pytest.mark.parametrize("change, code", [
    ("hash = hash + 1", 1), ("seed = 5", 1), ("seats = '[[0,1,0],[3,1,0]]'", 1),
    ("seats = '[[0,1,0],[9,1,0]]'", 2), ("actions = substr(actions, 2)", 2), ("ticks = -4", 2),
])
def test_a_tampered_run_does_not_verify(agon, change, code):
    agon("tournament", "snake", "--seeds", 1, "--set", "max_ticks=60", "--out", "a.db")
    with sqlite3.connect(agon.folder / "a.db") as database:
        database.execute(f"UPDATE matches SET {change} WHERE match = 4")
    done = agon("replay", "verify", "a.db", code=code)
    assert "a.db:4" in done.stdout + done.stderr or "match 4" in done.stderr


@pytest.mark.parametrize("command", ["replay verify", "standings", "export"])
@pytest.mark.parametrize("number", [-1, 2**40])
def test_a_run_with_an_impossible_match_number_is_damaged(agon, command, number):
    agon("tournament", "snake", "--seeds", 1, "--set", "max_ticks=60", "--out", "a.db")
    with sqlite3.connect(agon.folder / "a.db") as database:
        database.execute(f"UPDATE matches SET match = {number} WHERE match = 4")
    assert f"match {number} is damaged" in agon(*command.split(), "a.db", code=2).stderr


@pytest.mark.parametrize("jobs", [1, 3, 20])
def test_each_match_of_an_unfinished_run_is_verified_once(agon, jobs):
    agon("tournament", "snake", "--seeds", 2, "--set", "max_ticks=60", "--out", "a.db")
    with sqlite3.connect(agon.folder / "a.db") as database:
        database.execute("DELETE FROM matches WHERE match = 2 OR match > 10")
    assert agon.json("replay", "verify", "a.db", "--jobs", jobs)["verified"] == 10


@pytest.mark.parametrize("replay", ["run.db:1", "a.agr"])
def test_a_tick_after_a_replay_is_named_as_the_mistake(agon, replay):
    agon("tournament", "snake", "--seeds", 1, "--set", "max_ticks=5", "--out", "run.db")
    agon("replay", "export", "run.db:1", "-o", "a.agr")
    message = agon.error("replay", "dump", f"{replay}:3")
    assert f"Write {replay}," in message and "--tick 3" in message
