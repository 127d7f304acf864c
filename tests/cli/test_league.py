"""`add` makes a run a standing league."""

import shutil
import sqlite3

import pytest

from referees import PYTHON
from support import ROOT, wait_until

QUICK = ["battlesnake", "--set", "max_ticks=30"]
BOT = """import json, os, sys, time
for line in sys.stdin:
    kind = json.loads(line)["type"]
    while kind == "start" and os.access("pause", 0) and json.loads(line)["seat"] == 1:
        time.sleep(0.01)
    if kind in ("start", "turn"):
        print(json.dumps({"action": "MOVE"}), flush=True)
"""
MINE = f"cmd:{PYTHON} bot.py"


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def write_bot(agon, move):
    agon.write("bot.py", BOT.replace("MOVE", move))


def games(agon, run):
    return sorted(str({**match, "match": 0}) for match in agon.lines("export", run))


def results(standings):
    return [(row["bot"], row["wins"], row["losses"], row.get("elo"), row.get("elo95"))
            for row in standings["standings"]], standings["rated_seeds"], standings["scheduled"]


@pytest.mark.parametrize("flags", [
    ["--seats", 1], ["--seats", 2, "--positions", "book"], ["--seats", 3, "--opening-ticks", 3],
    ["--seats", 2, "--gauntlet", "b"]])
def test_a_grown_run_is_the_run_of_all_its_bots(agon, flags):
    agon("match", *QUICK, "-b", "greedy", "-b", "greedy", "--record", "m.agr")
    (agon.folder / "book").mkdir()
    for tick in (1, 5, 9):
        agon("replay", "export", "m.agr", "--tick", tick, "-o", f"book/{tick}.json")
    first = ["-b", "a=random", "-b", "b=greedy", "-b", "c=random"]
    agon("tournament", *QUICK, *flags, *first, "--seeds", 4, "-o", "run.db")
    before = agon.lines("export", "run.db")
    agon("add", "run.db", "-b", "d=greedy")
    agon("resume", "run.db", "--seeds", 7)
    grown = agon.json("add", "run.db", "-b", "e=random", "-b", "f=greedy")
    whole = agon.json("tournament", *QUICK, *flags, *first, "-b", "d=greedy", "-b", "e=random",
                      "-b", "f=greedy", "--seeds", 7, "-o", "whole.db")
    assert agon.lines("export", "run.db")[:len(before)] == before
    assert games(agon, "run.db") == games(agon, "whole.db")
    assert results(grown) == results(whole)
    assert agon.json("replay", "verify", "run.db")["verified"] == whole["matches"]
    agon("report", "run.db", "-o", "run.html")


def stop_while_adding(agon):
    write_bot(agon, "up")
    agon("tournament", *QUICK, "--seats", 2, "-b", "random", "-b", "greedy", "--seeds", 3,
         "--start-ms", 100000, "-o", "run.db")
    shutil.copy(agon.folder / "run.db", agon.folder / "calm.db")
    agon.write("pause", "")
    adding = agon.start("add", "run.db", "-b", f"v1={MINE}", "-j", 2)
    wait_until(lambda: agon.json("standings", "run.db")["matches"] > 6)
    adding.kill()
    adding.wait()
    (agon.folder / "pause").unlink()
    assert agon.json("standings", "run.db")["matches"] < 18


@pytest.mark.parametrize("again", [["resume", "run.db"], ["add", "run.db", "-b", f"v1={MINE}"]])
def test_a_killed_add_is_finished_by_resume_or_by_itself(agon, again):
    stop_while_adding(agon)
    assert agon.json(*again)["digest"] == agon.json("add", "calm.db", "-b", f"v1={MINE}")["digest"]


def test_a_bot_that_retires_unfinished_holds_nothing_up(agon):
    stop_while_adding(agon)
    played = agon.json("standings", "run.db")["matches"]
    write_bot(agon, "left")
    run = agon.json("add", "run.db", "-b", f"v2={MINE}", "--retire", "v1")
    assert (run["matches"], run["scheduled"], run["rated_seeds"]) == (played + 12, played + 12, 3)
    run = agon.json("resume", "run.db", "--seeds", 4)
    assert (run["matches"], run["rated_seeds"], run["retired"]) == (played + 18, 4, ["v1"])
    agon("replay", "verify", "run.db")


@pytest.mark.parametrize("is_of_first_release", [False, True])
def test_an_edited_bot_is_refused_until_a_kept_copy_stands_in(agon, is_of_first_release):
    write_bot(agon, "up")
    agon("tournament", *QUICK, "--seats", 2, "-b", f"v1={MINE}", "-b", "random", "--seeds", 2,
         "-o", "run.db")
    if is_of_first_release:
        with sqlite3.connect(agon.folder / "run.db") as database:
            database.execute("UPDATE run SET definition = json_remove(definition, "
                             "'$.bots[0].versions', '$.bots[1].versions')")
    stored = (agon.folder / "run.db").read_bytes()
    write_bot(agon, "left")
    agon("bot", "keep", "v2", MINE)
    message = agon.error("add", "run.db", "-b", "kept:v2")
    assert all(words in message for words in ("has changed", "--retire v1", "bot keep"))
    assert (agon.folder / "run.db").read_bytes() == stored
    write_bot(agon, "up")
    agon("bot", "keep", "old", MINE)
    (agon.folder / "bot.py").unlink()
    assert "plays from kept:old" in agon("add", "run.db", "-b", "kept:v2").stderr
    agon("tournament", *QUICK, "--seats", 2, "-b", "v1=kept:old", "-b", "random", "-b", "kept:v2",
         "--seeds", 2, "-o", "whole.db")
    assert games(agon, "run.db") == games(agon, "whole.db")


def test_a_league_under_a_referee_that_starts_the_bots(agon):
    agon.write("referee.py", """import shlex, subprocess, sys
print(*(int(subprocess.check_output(shlex.split(bot), input=b"")) + int(sys.argv[1])
        for bot in sys.argv[2:]))""")
    for name, score in ("a", 10), ("b", 20):
        agon.write(f"{name}.py", f"print({score})")
    agon("tournament", f"referee:{PYTHON} referee.py {{index}} {{players}}", "--seeds", 2,
         "-b", f"cmd:{PYTHON} a.py", "-b", f"cmd:{PYTHON} b.py", "-o", "run.db")
    agon("bot", "keep", "first", f"cmd:{PYTHON} a.py")
    for name, score in ("a", 1), ("b", 2), ("c", 30):
        agon.write(f"{name}.py", f"print({score})")
    assert "--retire b" in agon.error("add", "run.db", "-b", f"cmd:{PYTHON} c.py")
    agon("add", "run.db", "-b", f"cmd:{PYTHON} c.py", "--retire", "b")
    assert [[seat["score"] for seat in match["seats"]]
            for match in agon.lines("export", "run.db")[4:]] == [
        [10, 30], [30, 10], [11, 31], [31, 11]]


def test_a_run_of_the_first_release_grows(agon):
    shutil.copy(ROOT / "tests/stored/run-1.db", agon.folder / "run.db")
    before = agon.lines("export", "run.db")
    run = agon.json("add", "run.db", "-b", "new=greedy", "--retire", "quitter")
    assert (run["matches"], run["rated_seeds"]) == (20, 2)
    assert agon.lines("export", "run.db")[:12] == before
    database = sqlite3.connect(agon.folder / "run.db")
    # That release would misread it, so it must refuse it.
    assert database.execute("PRAGMA user_version").fetchone()[0] > 1
    assert database.execute("SELECT count(*) FROM results WHERE bot = 'new'").fetchone() == (8,)


def test_what_cannot_grow_is_refused(agon):
    two = [*QUICK, "--seats", 2, "-b", "random", "-b", "greedy", "--seeds", 1]
    agon("tournament", *two, "-o", "run.db")
    agon("tournament", *two, "--shard", "0/2", "-o", "shard.db")
    agon("sprt", *QUICK, "--candidate", "greedy", "--baseline", "random", "--max-seeds", 1,
         "-o", "test.db", code=None)
    stored = (agon.folder / "run.db").read_bytes()
    for words, arguments in [
            ("Merge the shards", ["shard.db", "-b", "x=random"]),
            ("no tournament", ["test.db", "-b", "x=random"]),
            ("needs a bot", ["run.db"]),
            ("two bots are named", ["run.db", "-b", "greedy=random"]),
            ("0 opponents",
             ["run.db", "-b", "x=random", "--retire", "random", "--retire", "greedy"]),
            ("unknown bot", ["run.db", "-b", "x=random", "--retire", "nobody"])]:
        assert words in agon.error("add", *arguments)
    assert "cannot start" in agon.error("add", "run.db", "-b", "cmd:false", code=3)
    assert (agon.folder / "run.db").read_bytes() == stored
    agon("add", "run.db", "-b", "x=random")
    assert "is no shard" in agon.error("merge", "run.db", "-o", "all.db")


def test_sprt_takes_a_tournament_file(agon):
    write_bot(agon, "up")
    agon("bot", "keep", "v1", MINE)
    agon.write("t.toml", """game = "battlesnake"
        seats = 2
        seeds = 1
        out = "league.db"
        settings = { max_ticks = 30 }
        bots = [{ spec = "kept:v1" }, { name = "new", spec = "greedy" }, { spec = "random" }]""")
    from_file = agon.json("sprt", "t.toml", "--candidate", "new", "--baseline", "kept:v1",
                          "--max-seeds", 3, code=None)
    from_flags = agon.json("sprt", *QUICK, "--seats", 2, "--candidate", "new=greedy", "--baseline",
                           "kept:v1", "-b", "random", "--max-seeds", 3, code=None)
    assert (from_file["digest"], from_file["matches"]) == (from_flags["digest"], 12)
    assert "league.db" not in agon.files()
