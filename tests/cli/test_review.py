"""`review`, and the expert where it meets the rest of agon."""

import json
import sqlite3

QUICKLY = ("--nodes", 200)
SMALL = ("--set", "width=7", "--set", "height=7")


def run_with_losses(agon, seeds=3):
    agon("tournament", "battlesnake", "-b", "mine=greedy", "-b", "expert:nodes=200", *SMALL,
         "--seeds", seeds, "-o", "a.db")
    return [(match["match"], seat) for match in agon.lines("export", "a.db")
            for seat, result in enumerate(match["seats"])
            if result["bot"] == "mine" and result["rank"] > 1]


def test_a_whole_run_gives_the_blunders_of_each_loss_on_any_number_of_jobs(agon):
    losses = run_with_losses(agon)
    review = agon.json("review", "a.db", "--bot", "mine", "--jobs", 3, *QUICKLY)
    assert review["losses"] == len(losses) >= 4
    one_by_one = [{**blunder, "match": match} for match, seat in losses
                  for blunder in agon.json("review", f"a.db:{match}", "--seat", seat,
                                           *QUICKLY)["blunders"]]
    assert review["blunders"] == one_by_one
    assert sorted(blunder["match"] for blunder in one_by_one if blunder["fatal"]) == [
        match for match, _ in losses]
    assert any(blunder["proven"] for blunder in one_by_one)
    assert all(blunder["played"] not in blunder["better"] != [] for blunder in one_by_one)
    assert agon.json("review", "a.db", "--limit", 2, *QUICKLY)["losses"] == 2


def test_a_suite_of_blunders_outlives_the_run_and_tells_the_bots_apart(agon):
    run_with_losses(agon)
    (agon.folder / "tests").mkdir()
    count = len(agon.json("review", "a.db", "--suite", "tests/s.toml", *QUICKLY)["blunders"])
    assert "already exists" in agon.error("review", "a.db", "--suite", "tests/s.toml")
    (agon.folder / "a.db").unlink()
    (agon.folder / "tests").rename(agon.folder / "moved")
    weak = agon.json("bot", "test", "moved/s.toml", "greedy", code=1)
    strong = agon.json("bot", "test", "moved/s.toml", "expert:nodes=3000", code=None)
    assert weak["passed"] + weak["failed"] == count
    assert weak["passed"] < strong["passed"] >= count - 1


def test_a_reviewed_replay_verifies_and_is_marked_once(agon):
    match, seat = run_with_losses(agon, seeds=1)[0]
    blunders = agon.json("review", f"a.db:{match}", "-o", "b.agr", *QUICKLY)["blunders"]
    agon("review", "b.agr", "-o", "c.agr", *QUICKLY)
    agon("replay", "verify", "c.agr")
    text = (agon.folder / "c.agr").read_text()
    assert text == (agon.folder / "b.agr").read_text()
    assert text.count("blunders with") == len(blunders) > 0 and text.count("winning") == 2
    shown = agon("review", "b.agr", "--bot", "Mine", *QUICKLY).stdout
    fatal, = [each for each in blunders if each["fatal"] and each["seat"] == seat]
    assert "its last way out" in shown and f"b.agr --review --tick {fatal['tick']}" in shown


def test_an_official_log_is_reviewed_like_its_replay(agon):
    match, seat = run_with_losses(agon, seeds=1)[0]
    agon("replay", "export", f"a.db:{match}", "-o", "game.jsonl")
    own, official = (agon.json("review", source, "--seat", seat, *QUICKLY)
                     for source in (f"a.db:{match}", "game.jsonl"))
    assert [each["tick"] for each in official["blunders"]] == [
        each["tick"] for each in own["blunders"]] != []


def test_mistakes_are_named(agon):
    run_with_losses(agon, seeds=1)
    agon("tournament", "snake", "-b", "a=random", "-b", "b=random", "--seats", 2, "--seeds", 1,
         "-o", "snake.db")
    assert "only battlesnake" in agon.error("review", "snake.db:0")
    assert "Leave out --review" in agon.error("report", "snake.db", "--review", 0, "-o", "r.html")
    assert "seat" in agon.error("review", "a.db:0", "--seat", 2)
    assert "mine" in agon.error("review", "a.db:0", "--bot", "mien")
    assert "a.db:0" in agon.error("review", "a.db", "-o", "b.agr")


def test_an_expert_on_the_clock_is_compared_at_a_fixed_budget(agon):
    agon("tournament", "battlesnake", "-b", "expert:ms=1", "-b", "random", *SMALL,
         "--set", "max_ticks=10", "--seeds", 1, "-o", "a.db")
    agon("resume", "a.db", "--seeds", 2)
    with sqlite3.connect(agon.folder / "a.db") as database:
        definition = json.loads(database.execute("SELECT definition FROM run").fetchone()[0])
        definition["bots"][0]["fingerprint"] = "0" * 16
        database.execute("UPDATE run SET definition = ?", [json.dumps(definition)])
    assert "at a fixed budget" in agon.error("resume", "a.db", "--seeds", 3)


def test_review_and_why_agree_on_the_bot_and_its_losses(agon):
    agon("tournament", "battlesnake", "-b", "old=random", "-b", "greedy", "--seats", 1, *SMALL,
         "--set", "max_ticks=60", "--seeds", 12, "-o", "a.db")
    agon("add", "a.db", "-b", "new=territory", "--retire", "old")
    losses = [agon.json("why", "a.db", *bot)["losses"] for bot in ([], ["-b", "old"])]
    assert losses[0] < losses[1] < 12
    assert losses == [agon.json("review", "a.db", *bot, *QUICKLY)["losses"]
                      for bot in ([], ["-b", "old"])]
