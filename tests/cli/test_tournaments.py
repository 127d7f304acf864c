"""Round robins, tournament files, exports and shards."""

import csv
import gzip
import io
import os
import pty
import random
import sqlite3

import pytest

from support import GAMES

QUICK = ["battlesnake", "-b", "a=random", "-b", "b=random", "-b", "c=random", "--seeds", 20]


@pytest.mark.parametrize("game", GAMES)
def test_the_job_count_changes_nothing_and_every_replay_verifies(agon, game):
    runs = [agon.json("tournament", game, "--seeds", 2, "--set", "max_ticks=300", "--jobs", jobs,
                      "--out", f"{jobs}.db") for jobs in (1, 2, 7)]
    assert len({run["digest"] for run in runs}) == 1
    assert agon.json("replay", "verify", "7.db")["verified"] == runs[0]["matches"]
    assert agon.files() == ["1.db", "2.db", "7.db"]


def test_standings_add_up_from_the_exported_matches(agon):
    run = agon.json("tournament", *QUICK, "--seats", 3, "--out", "a.db")
    matches = agon.lines("export", "a.db")
    assert [match["match"] for match in matches] == list(range(60))
    assert agon.json("export", "a.db") == matches
    assert run["ticks"] == sum(match["ticks"] for match in matches)
    firsts = [[seat["bot"] for seat in match["seats"] if seat["rank"] == 1] for match in matches]
    for row in run["standings"]:
        assert row["wins"] == firsts.count([row["bot"]])
        assert row["losses"] == sum(row["bot"] not in first for first in firsts)
        assert row["wins"] + row["draws"] + row["losses"] == row["matches"] == 60


def test_match_repeats_a_match_of_a_run(agon):
    agon("tournament", "snake", "--seeds", 1, "--out", "a.db")
    stored = agon.lines("export", "a.db")[9]
    bots = [word for seat in stored["seats"] for word in ("-b", seat["bot"])]
    again = agon.json("match", "snake", "--seed", stored["seed"], *bots)
    assert {"match": 9, **again} == stored


def test_runs_with_neighbouring_seeds_share_no_match_seed(agon):
    seeds = []
    for seed in (1, 2):
        agon("tournament", *QUICK, "--seed", seed, "--out", f"{seed}.db")
        seeds.append({match["seed"] for match in agon.lines("export", f"{seed}.db")})
    assert len(seeds[0] | seeds[1]) == 40


def test_each_run_gets_a_new_file_by_default(agon):
    paths = {agon.json("tournament", *QUICK)["run"] for _ in range(2)}
    assert paths == {f"results/runs/{name}" for name in os.listdir(agon.folder / "results/runs")}
    assert len(paths) == 2


def test_progress_goes_only_to_a_terminal(agon):
    assert agon("tournament", *QUICK).stderr == ""
    screen, terminal = pty.openpty()
    assert agon.start("tournament", *QUICK, stderr=terminal).wait() == 0
    shown = os.read(screen, 9999).decode()
    assert "20 seeds x 3 tables x 2 rotations = 120 matches" in shown and "of 120 matches" in shown


FILE = """game = "battlesnake"
seeds = 20
[settings]
width = 9
[[bots]]
name = "a"
spec = "random"
[[bots]]
spec = "random"
"""


@pytest.mark.parametrize("text", [
    FILE, "\ufeff" + FILE.replace("\n", "\r\n\r\n").strip(),
    FILE.replace("game", "Game").replace("battlesnake", "BattleSnake").replace("width", "WIDTH"),
])
def test_a_file_gives_the_same_run_as_flags(agon, text):
    by_flags = agon.json("tournament", "battlesnake", "--seeds", 20, "--set", "width=9",
                         "-b", "a=random", "-b", "random")
    path = agon.write("mes tournois/été.toml", text)
    assert agon.json("tournament", path)["digest"] == by_flags["digest"]
    assert agon.json("tournament", path, "--seeds", 3)["matches"] == 6


@pytest.mark.parametrize("content, words", [
    (FILE.replace("seeds", "seedss"), "line 2: unknown key 'seedss'. The nearest is 'seeds'"),
    (FILE.replace("name", "nmae"), "line 6: unknown key 'nmae'"),
    (FILE.replace("20", "2.5"), "line 2: seeds is '2.5'"),
    (FILE.replace("seeds = 20", "seeds = 2\nSeeds = 3"), "seeds is given twice"),
    (FILE.replace('"a"', '"a'), "line 6"),
    ("seeds = 3", "no game is named"),
    ("", "is empty"),
    (gzip.compress(FILE.encode(), mtime=0), "not UTF-8 text"),
    (FILE.encode("utf-16")[:-1], "not UTF-8 text"),
    (random.Random(1).randbytes(999), "not UTF-8 text"),
    ("#" * (2**20 + 1), "too large"),
], ids=range(11))
def test_a_bad_file_is_refused_by_name_before_any_match(agon, content, words):
    agon.write("t.toml", content)
    message = agon.error("tournament", "t.toml")
    assert "t.toml" in message and words in message
    assert agon.files() == ["t.toml"]


def test_names_stay_text_in_csv_and_sql(agon):
    names = ["@SUM(A1)", "-1+2", "007", 'a,"b"', "x'); DROP TABLE matches; --"]
    agon("tournament", "battlesnake", *[f"--bot={name}=random" for name in names],
         "--seeds", 1, "--out", "a.db")
    rows = list(csv.DictReader(io.StringIO(agon("export", "a.db", "--format", "csv").stdout)))
    assert {row["bot"] for row in rows} == {"'@SUM(A1)", "'-1+2", "'007", *names[3:]}
    stored = sqlite3.connect(agon.folder / "a.db").execute("SELECT bot, rank FROM results")
    assert [(row["bot"].lstrip("'"), int(row["rank"])) for row in rows] == stored.fetchall()


def play_shards(agon, count, *arguments, prefix=""):
    for index in range(count):
        agon("tournament", *QUICK, *arguments, "--shard", f"{index}/{count}",
             "--out", f"{prefix}{index}.db")


def test_shards_merge_in_any_order_to_the_whole_run(agon):
    whole = agon.json("tournament", *QUICK)
    play_shards(agon, 3)
    merged = agon.json("merge", "2.db", "0.db", "1.db", "--out", "all.db")
    assert merged["digest"] == whole["digest"]
    assert agon.json("replay", "verify", "all.db")["verified"] == 120


def test_a_merge_ignores_the_side_files_of_a_deleted_run(agon):
    play_shards(agon, 2)
    agon("tournament", *QUICK, "--seed", 2, "--out", "all.db")
    database = sqlite3.connect(agon.folder / "all.db")
    database.executescript("PRAGMA journal_mode = WAL; DELETE FROM matches")
    stale = (agon.folder / "all.db-wal").read_bytes()
    database.close()
    (agon.folder / "all.db").unlink()
    agon.write("all.db-wal", stale)
    agon("merge", "0.db", "1.db", "--out", "all.db")
    assert agon.json("replay", "verify", "all.db")["verified"] == 120


def test_merge_names_what_is_wrong_with_the_shards(agon):
    play_shards(agon, 3)
    play_shards(agon, 3, "--seed", 2, prefix="foreign")
    with sqlite3.connect(agon.folder / "2.db") as database:
        database.execute("DELETE FROM matches WHERE match = 50")
    before = agon.files()
    for shards, words in [("0.db 2.db", "missing shard: 1/3"),
                          ("0.db 1.db 1.db", "shard 1/3 is repeated"),
                          ("0.db foreign1.db 2.db", "foreign1.db and 0.db are not of one run"),
                          ("0.db 1.db 2.db", "shard 2/3 is unfinished")]:
        assert words in agon.error("merge", *shards.split(), "--out", "all.db")
        assert agon.files() == before


def test_a_run_from_a_newer_format_is_refused_by_name(agon):
    agon("tournament", *QUICK, "--out", "a.db")
    sqlite3.connect(agon.folder / "a.db").execute("PRAGMA user_version = 99")
    for command in ("standings", "resume", "export"):
        assert "a.db has format version 99" in agon.error(command, "a.db")


def test_other_files_are_not_taken_for_runs(agon):
    agon("tournament", *QUICK, "--out", "a.db")
    whole = (agon.folder / "a.db").read_bytes()
    for content in (b"", b"some text\n" * 99, whole[:len(whole) // 2]):
        path = agon.write("b.db", content)
        for command in ("standings", "resume"):
            assert "b.db is " in agon.error(command, "b.db")
        assert path.read_bytes() == content
