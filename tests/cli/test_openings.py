"""Openings and positions, which give each seed a start of its own."""

import json

import pytest

from support import GAMES

SHORT = ["--set", "max_ticks=40"]


def first_state(agon, replay):
    return agon.lines("replay", "dump", replay, "--tick", 0)[0]["state"]


def write_positions(agon, game, ticks):
    agon("match", game, "-b", "random", "-b", "random", "--seed", 3, "--record", "m.agr", *SHORT)
    (agon.folder / "book").mkdir()
    for tick in ticks:
        agon("replay", "export", "m.agr", "--tick", tick, "-o", f"book/{tick}.json")


@pytest.mark.parametrize("game", GAMES)
def test_an_opening_is_shared_by_a_seeds_matches_and_kept_in_their_replays(agon, game):
    flags = [game, "-b", "a=random", "-b", "b=random", "--seats", 2, "--seeds", 2, *SHORT]
    plain = agon.json("tournament", *flags, "-o", "plain.db")
    run = agon.json("tournament", *flags, "--opening-ticks", 3, "-o", "a.db", "-j", 2)
    again = agon.json("tournament", *flags, "--opening-ticks", 3, "-o", "b.db", "-j", 1)
    assert plain["digest"] != run["digest"] == again["digest"]
    starts = [first_state(agon, f"a.db:{match}") for match in range(3)]
    assert starts[0] == starts[1] != starts[2]
    assert starts[0].get("turn", starts[0].get("tick")) == 3
    agon("replay", "export", "a.db:1", "-o", "one.agr")
    agon("replay", "verify", "a.db", "one.agr")
    assert first_state(agon, "one.agr") == starts[0]
    assert agon.json("resume", "a.db", "--seeds", 3)["matches"] == 6


def test_an_opening_that_ends_the_match_is_drawn_again(agon):
    flags = ["battlesnake", "-b", "a=random", "-b", "b=random", "--seats", 2, "--seeds", 20]
    agon("tournament", *flags, "--opening-ticks", 60, "-o", "a.db")
    assert all(match["ticks"] > 0 for match in agon.lines("export", "a.db"))
    assert "Lower --opening-ticks" in agon.error("tournament", *flags, "--opening-ticks", 40,
                                                 *SHORT, "-o", "b.db")
    assert not (agon.folder / "b.db").exists()


@pytest.mark.parametrize("game", GAMES)
def test_seeds_take_the_positions_in_turn_and_the_run_keeps_them(agon, game):
    write_positions(agon, game, [2, 5])
    flags = [game, "-b", "a=random", "-b", "b=random", "--seeds", 3]
    run = agon.json("tournament", *flags, "--positions", "book", "-o", "a.db")
    listed = agon.json("tournament", *flags, "--positions", "book/2.json", "book/5.json",
                       "-o", "b.db")
    assert run["digest"] == listed["digest"]
    (agon.folder / "book").rename(agon.folder / "gone")
    agon("resume", "a.db", "--seeds", 4)
    starts = [first_state(agon, f"a.db:{match}") for match in range(0, 8, 2)]
    assert [state.get("turn", state.get("tick")) for state in starts] == [2, 5, 2, 5]
    assert starts[0] != starts[2], "each seed has luck of its own"
    agon("replay", "verify", "a.db")


def test_a_position_file_plays_on_as_its_replay_does(agon):
    write_positions(agon, "snake", [7])
    text = (agon.folder / "book/7.json").read_text()
    pretty = json.dumps(json.loads(text), indent=2)
    agon.write("saved.json", "\ufeff\r\n" + pretty.replace("\n", "\r\n"))
    expected = agon.json("match", "snake", "--from", "m.agr:7")
    assert agon.json("match", "snake", "--from", "book/7.json") == expected
    assert agon.json("match", "snake", "--from", "saved.json") == expected
    assert "not of trek" in agon.error("match", "trek", "--from", "saved.json")


def test_positions_of_different_kinds_are_refused_by_name(agon):
    write_positions(agon, "snake", [1])
    agon("match", "snake", "-b", "random", "-b", "random", "--set", "max_ticks=9",
         "--record", "other.agr")
    flags = ["tournament", "snake", "-o", "a.db", "--seeds", 1, "--positions", "book"]
    message = agon.error(*flags, "other.agr:2")
    assert "other.agr:2" in message and "--set max_ticks=" in message
    (agon.folder / "empty").mkdir()
    assert "holds no position" in agon.error(*flags, "empty")
    agon(*flags, "other.agr:2", *SHORT)


def test_a_baseline_is_held_to_its_openings(agon):
    write_positions(agon, "battlesnake", [1, 4])
    lines = 'game = "battlesnake"\nseeds = 2\npositions = ["book"]\nopening-ticks = {}\n'
    agon.write("t.toml", lines.format(2))
    agon("check", "t.toml", "--update")
    agon("check", "t.toml", "--sync")
    agon("baseline", "t.toml", 13, "-o", "was.agr")
    agon("baseline", "t.toml", 13, "--now", "-o", "now.agr")
    assert first_state(agon, "was.agr")["turn"] == 6
    agon("replay", "diff", "was.agr", "now.agr")
    agon.write("t.toml", lines.format(3))
    assert "opening_ticks is 3, was 2" in agon.error("check", "t.toml")


def test_a_line_of_a_dump_keeps_its_settings(agon):
    agon("match", "battlesnake", "--set", "ruleset=wrapped", "--set", "width=7",
         "--set", "height=7", "--record", "m.agr", *SHORT)
    agon.write("line.json", agon("replay", "dump", "m.agr", "--tick", 2).stdout)
    play = ["match", "battlesnake", "--seed", 5, "--from"]
    assert agon.json(*play, "line.json")["hash"] == agon.json(*play, "m.agr:2")["hash"]


def test_a_few_positions_played_again_and_again_decide_no_test(agon):
    write_positions(agon, "battlesnake", [0, 1])
    agon.write("one_way.py", """import sys
for line in sys.stdin:
    if '"end"' not in line:
        print('{"action": "%s"}' % sys.argv[1], flush=True)
""")
    verdict = agon.json("sprt", "battlesnake", "--candidate", "a=cmd:python3 one_way.py down",
                        "--baseline", "b=cmd:python3 one_way.py up", "--positions", "book",
                        "--set", "food_chance=0", "--set", "minimum_food=0", code=1)
    assert (verdict["decision"], verdict["no_evidence"]) == ("none", "same-games")


def test_a_test_and_a_tuning_run_take_their_seats_from_the_positions(agon):
    agon("match", "snake", *["-b", "random"] * 3, "--record", "m.agr", *SHORT)
    agon("replay", "export", "m.agr", "--tick", 2, "-o", "three.json")
    shared = ["snake", "--positions", "three.json", "-b", "random", "-b", "random"]
    test = agon.json("sprt", *shared, "--candidate", "greedy", "--baseline", "random",
                     "--max-seeds", 2, "-o", "a.db", code=1)
    assert test["test"]["trial"] == "field"
    agon("tune", "--bot", "ai", *shared, "--param", "fruit=0,-900,900", "--games", 12,
         "--confirm-seeds", 0, "-o", "b.db")
    assert [len(agon.lines("export", run)[0]["seats"]) for run in ("a.db", "b.db")] == [3, 3]
