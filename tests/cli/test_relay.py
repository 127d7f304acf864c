"""Referees that speak the ### protocol, for which agon runs the bots."""

import shlex
import shutil
import sqlite3
from contextlib import closing

import pytest

from referees import HERE, bot, entered, faults, ranks, rare_seconds, relay, sleepers

DUEL = entered(strong=bot(2), weak=bot(1))


def play(agon, game, *options):
    return agon.json("tournament", game, *DUEL, "--seeds", 3, "-o", "run.db", *options)


def test_lines_are_carried_and_ties_and_data_kept(agon):
    match = agon.json("match", relay("stays"), *entered(a=bot(1), b=bot(5), c=bot(1)))
    assert (ranks(match), faults(match), match["ticks"]) == ([2, 1, 2], [None] * 3, 3)
    assert match["seats"][1]["data"] == {"reply": 5, "turns": 3}


@pytest.mark.parametrize("habit, ignored, games", [
    ("plain", False, 6), ("own-seed", True, 6), ("skips-first-line", True, 6),
    ("no-luck", False, 2)])
def test_what_the_referee_does_with_a_seed_is_found_out(agon, habit, ignored, games):
    run = play(agon, relay(habit))
    assert (run["seed_ignored"], run["distinct_games"]) == (ignored, games)
    assert [(row["wins"], row["faults"]) for row in run["standings"]] == [(6, 0), (0, 0)]


@pytest.mark.parametrize("spec, fault", [
    (bot(9, "crashes"), "crash"), (bot(9, "sleeps"), "timeout"), (bot("junk"), "bad-reply"),
    (bot("'###End 0 1'"), "bad-reply"), (bot(r"'9\r9'"), "bad-reply"),
    (bot(r"'\0377'"), "bad-reply")])
def test_a_failed_bot_is_a_fault_and_loses(agon, spec, fault):
    match = agon.json("match", relay(), *entered(a=spec, b=bot(0)), "--start-ms", 1500)
    assert (ranks(match), faults(match)) == ([2, 1], [fault, None])


def test_a_bot_may_write_ahead_of_the_requests(agon):
    match = agon.json("match", relay(), *entered(a="cmd:yes 3", b="cmd:seq 6"))
    assert (ranks(match), faults(match)) == ([2, 1], [None, None])


def test_a_referee_that_an_empty_line_breaks_still_ranks_the_rest(agon):
    failing = bot(9, "crashes")
    assert ranks(agon.json("match", relay("strict"), *entered(a=failing, b=bot(1)))) == [2, 1]
    three = agon.json("match", relay("strict"), *entered(a=bot(1), b=failing, c=bot(2)))
    assert ranks(three) == [2, 3, 1]


@pytest.mark.parametrize("habit, words", [("buffered", "flush"), ("forgets", "each seat once")])
def test_a_broken_referee_is_never_a_result(agon, habit, words):
    assert words in agon.error("match", relay(habit), *DUEL, "--start-ms",
                               200 if habit == "buffered" else 10_000, code=3)


def test_no_process_outlives_its_match(agon):
    seconds = rare_seconds()
    agon.json("match", relay("stays"), "-b", bot(1), "-b",
              f"cmd:sh -c 'setsid sleep {seconds} & exec yes 1'")
    assert sleepers(seconds) == []


def test_transcripts_are_verified_only_by_a_referee_that_the_user_names(agon):
    play(agon, relay())
    assert "--referee" in agon.error("replay", "verify", "run.db")
    assert agon.json("replay", "verify", "run.db", "--referee", relay())["verified"] == 6
    changed = agon.json("replay", "verify", "run.db:2", "--referee", relay("reversed"), code=1)
    assert "###End" in changed["failures"][0]["reason"]

    agon("match", relay(), *DUEL, "--record", "match.txt")
    assert agon.json("replay", "verify", "match.txt", "--referee", relay())["verified"] == 1

    with closing(sqlite3.connect(agon.folder / "run.db")) as database, database:
        database.execute("UPDATE matches SET seats = '[[0,2,0],[1,1,0]]' WHERE match = 0")
    assert agon.json("replay", "verify", "run.db", "--referee", relay(), code=1)["failed"] == 1


def test_entrants_play_in_the_sandbox(agon):
    secret = agon.write("secret.txt", "the answers")
    for name, words in {"spy": f"1 spies {secret}", "honest": "2"}.items():
        agon.write(f"class/{name}/bot.toml", f'run = "sh bot.sh {words}"')
        shutil.copy(HERE / "bot.sh", agon.folder / "class" / name)
    run = agon.json("tournament", relay(), "--entrants", "class", "--seeds", 1, "-o", "run.db")
    assert [(row["bot"], row["faults"]) for row in run["standings"]] == [("honest", 0), ("spy", 0)]
    logs = agon("logs", "run.db:0").stdout
    assert "No such file" in logs and "the answers" not in logs


def test_a_new_referee_plays_as_it_is_written(agon):
    made = agon.json("referee", "new", "python", "my game")
    run = agon.json(*shlex.split(made["command"])[1:], "--seeds", 2, "-o", "run.db")
    assert (run["matches"], run["repeatable"], run["seed_ignored"]) == (4, True, False)
    assert all(row["faults"] == 0 for row in run["standings"])
    assert agon.lines("export", "run.db")[0]["seats"][0]["score"] > 0
    assert "exists" in agon.error("referee", "new", "python", "my game")
