"""Causes of going out in `match`, `export` and SQL, and `why`."""

import csv
import json
import shlex
import shutil
import sqlite3
from collections import Counter

import pytest

import referees
from programs import bot, seats, short
from snake_server import request_body, snake
from support import GAMES, ROOT

STEPS = [(0, 1), (0, -1), (-1, 0), (1, 0)]


def fates(agon, run):
    return [(seat["cause"], seat["trapped"]) for seat in seats(agon, run)]


def fates_in_sql(agon, run):
    query = "SELECT cause, trapped FROM results ORDER BY match, seat"
    return sqlite3.connect(agon.folder / run).execute(query).fetchall()


def forget_causes(agon, run):
    with sqlite3.connect(agon.folder / run) as database:
        database.execute("UPDATE matches SET causes = ''")


def always(action):
    reply = shlex.quote(json.dumps({"action": action}))
    script = f"read m; echo {{}}; while read m; do case $m in *view*) echo {reply}; esac; done"
    return f"cmd:sh -c {shlex.quote(script)}"


@pytest.mark.parametrize("game", GAMES)
def test_export_sql_and_why_agree_and_replaying_finds_the_same(agon, game):
    agon("tournament", game, "-b", "a=random", "-b", "b=random", "--seats", 2, "--seeds", 6,
         *short(1500), "--out", "a.db")
    stored = fates(agon, "a.db")
    assert stored == fates_in_sql(agon, "a.db") and any(cause for cause, _ in stored)
    rows = csv.DictReader(agon("export", "a.db", "--format", "csv").stdout.splitlines())
    assert [(row["cause"] or None, int(row["trapped"])) for row in rows] == stored

    why = agon.json("why", "a.db", "--bot", "b")
    lost = [seat for seat in seats(agon, "a.db") if seat["bot"] == "b" and seat["rank"] > 1]
    assert why["losses"] == len(lost) > 0
    assert why["causes"] == Counter(seat["cause"] or "outscored" for seat in lost)
    assert why["trapped"] == Counter(seat["cause"] for seat in lost if seat["trapped"])
    for part in ("by_opponent", "by_seat", "by_length"):
        assert sum((Counter(row["causes"]) for row in why[part]), Counter()) == why["causes"]
        assert sum(row["matches"] for row in why[part]) == why["matches"] == 12

    forget_causes(agon, "a.db")
    assert fates(agon, "a.db") == stored
    assert agon.json("upgrade", "a.db") == {"upgraded": 12, "complete": True}
    assert fates_in_sql(agon, "a.db") == stored


@pytest.mark.parametrize("ruleset", ["standard", "wrapped", "constrictor"])
def test_a_typical_loss_is_trapped_just_if_its_last_state_shows_no_open_cell(agon, ruleset):
    agon("tournament", "battlesnake", "-b", "random", "-b", "greedy", "-b", "random", "--seats", 3,
         "--seeds", 15, "--set", f"ruleset={ruleset}", "--set", "width=7", "--set", "height=7",
         "--out", "a.db")
    typical = agon.json("why", "a.db")["typical"]
    assert {loss["trapped"] for loss in typical} == {False, True}
    for loss in typical:
        states = [line["state"] for line in agon.lines("replay", "dump", f"a.db:{loss['match']}")]
        before, after = (state["snakes"] for state in states[loss["tick"]:][:2])
        assert after[loss["seat"]]["eliminated"] == loss["cause"]
        x, y = before[loss["seat"]]["body"][0]
        around = [[x + dx, y + dy] for dx, dy in STEPS]
        if ruleset == "wrapped":
            around = [[x % 7, y % 7] for x, y in around]
        stays = [cell for each in before for cell in each["body"][:-1]]
        assert loss["trapped"] == all(
            cell in stays or not 0 <= min(cell) <= max(cell) < 7 for cell in around)


@pytest.mark.parametrize("rival, trapped", [([(0, 2), (0, 1), (0, 1)], True),
                                            ([(0, 3), (0, 2), (0, 1)], False)])
def test_a_battlesnake_has_a_way_out_where_a_tail_leaves(agon, rival, trapped):
    agon.write("p.json", json.dumps(request_body(snake("a", (0, 0), (1, 0), (2, 0)),
                                                 snake("b", *rival), turn=5)))
    match = ["match", "battlesnake", "--from", "p.json", "-b", always("left"), "-b", "random"]
    assert [(seat["cause"], seat["trapped"]) for seat in agon.json(*match)["seats"]] == [
        ("wall-collision", trapped), (None, False)]
    assert ("wall-collision, trapped" in agon(*match).stdout) == trapped


@pytest.mark.parametrize("game, action, options, cause", [
    ("snake", "suicide", short(), "suicide"),
    ("trek", {"weapon": "self-destruct"}, short(), "self-destruct"),
    ("burger", {"resign": True}, [], "resigned"),
    ("burger", {}, [], "caught"),
    ("burger", {}, ["--set", "level_ticks=20"], "out-of-time"),
])
def test_each_game_names_its_causes_in_either_seat(agon, game, action, options, cause):
    match = agon.json("match", game, "-b", always(action), "-b", always(action), *options)
    assert [seat["cause"] for seat in match["seats"]] == [cause, cause]


def test_in_a_game_for_one_a_loss_is_going_out(agon):
    agon("tournament", "burger", "-b", "random", "--seeds", 3, "--out", "a.db")
    assert agon.json("why", "a.db")["causes"] == {"caught": 3}
    agon("tournament", "burger", "-b", "random", "--seeds", 3, *short(), "--out", "b.db")
    assert "went out in 0 of 3" in agon("why", "b.db").stdout


def test_a_released_run_has_causes_and_changes_only_when_it_is_upgraded(agon):
    run = shutil.copy(ROOT / "tests/stored/run-1.db", agon.folder / "it's.db")
    before = run.read_bytes()
    why = agon.json("why", run.name, "--bot", "QUITTER")
    assert (why["causes"], why["faults"]) == ({"forfeit": 8}, {"crash": 8})
    assert "giving up" in agon(*shlex.split(why["typical"][0]["commands"][0])[1:]).stdout
    found = fates(agon, run)
    assert Counter(found) == {(None, False): 12, ("forfeit", False): 8,
                              ("head-collision", False): 2, ("snake-self-collision", True): 2}
    assert run.read_bytes() == before
    agon("upgrade", run)
    assert fates_in_sql(agon, run.name) == found
    assert agon.json("standings", run)["digest"] == "7176b7e359afc771"
    assert agon.json("upgrade", run)["upgraded"] == 0
    assert "nearest is 'greedy'" in agon.error("why", run, "--bot", "greed")


def test_resuming_and_merging_store_the_causes_that_were_lacking(agon):
    run = ["tournament", "battlesnake", "-b", "random", "-b", "greedy", "--seeds"]
    agon(*run, 4, "--out", "whole.db")
    agon(*run, 2, "--out", "half.db")
    for shard in (0, 1):
        agon(*run, 4, "--shard", f"{shard}/2", "--out", f"{shard}.db")
    forget_causes(agon, "half.db")
    forget_causes(agon, "1.db")
    agon("resume", "half.db", "--seeds", 4)
    agon("merge", "0.db", "1.db", "--out", "merged.db")
    assert fates_in_sql(agon, "half.db") == fates_in_sql(agon, "merged.db") == fates(
        agon, "whole.db")


def test_a_match_that_no_longer_ends_as_it_did_gets_no_made_up_cause(agon):
    agon("tournament", "battlesnake", "-b", "random", *bot("circle"), "--seeds", 1, "--out", "a.db")
    with sqlite3.connect(agon.folder / "a.db") as database:
        database.execute("UPDATE matches SET causes = '', hash = 1 WHERE match = 0")
    assert fates(agon, "a.db")[:2] == [("unknown", False)] * 2
    assert agon.json("upgrade", "a.db") == {"upgraded": 0, "complete": False}


def test_a_referee_may_name_causes(agon):
    agon.write("referee.py", """import json, sys
weak = sys.argv[2:].index("weak")
data = [{"cause": "fell"} if seat == weak == 0 else {} for seat in range(2)]
print(json.dumps({"ranks": [1 - weak, weak], "player_data": data}))""")
    agon("tournament", f"referee:{referees.PYTHON} referee.py {{seed}} {{players}}",
         "-b", "cmd:weak", "-b", "cmd:strong", "--seeds", 2, "--out", "a.db")
    assert agon.json("why", "a.db", "--bot", "weak")["causes"] == {"fell": 2, "outscored": 2}
    assert fates(agon, "a.db") == fates_in_sql(agon, "a.db")
