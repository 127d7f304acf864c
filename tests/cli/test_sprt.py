"""The sequential test."""

import json
import os
import pty
import signal
import sqlite3
from pathlib import Path

import pytest

from support import wait_until

SNAKE = ["sprt", "snake", "--set", "max_ticks=60", "--elo1", 40]
BETTER = ["--candidate", "greedy", "--baseline", "random"]
WORSE = ["--candidate", "random", "--baseline", "greedy"]


def test_counts_agree_with_fishtest(agon):
    if "AGON_SHARED" not in os.environ:
        pytest.skip("AGON_SHARED is not set")
    cases = json.loads(Path(os.environ["AGON_SHARED"], "statistics/cases.json").read_text())
    assert cases
    for case in cases:
        result = agon.json("sprt", "--counts", ",".join(map(str, case["pentanomial"])),
                           "--elo0", case["elo0"], "--elo1", case["elo1"], "--model", case["model"],
                           code=0 if case["decision"] == "H1" else 1)
        for field in "llr", "elo", "elo95", "los", "nelo", "decision", "pentanomial":
            assert result[field] == pytest.approx(case[field], abs=1e-6), (case["name"], field)


def test_alpha_and_beta_move_their_own_bounds(agon):
    counts = ["sprt", "--counts", "100,400,1000,470,110"]
    assert agon.json(*counts, code=1)["decision"] == "continue"
    bold = agon.json(*counts, "--alpha", 0.4, "--beta", 0.2)
    assert bold["llr_bounds"] == pytest.approx([-1.098612, 0.693147], abs=1e-6)
    assert agon(*counts, "--alpha", 0.4).stdout.endswith(
        "H1: the candidate is stronger than the baseline.\n")


@pytest.mark.parametrize("options, trial, matches_per_seed", [
    ([], "duel", 2), (["--seats", 3], "copies", 3), (["-b", "greedy", "-b", "random"], "field", 8),
    (["--seats", 3, "-b", "greedy"], "field", 6),
    (["--seats", 4, "--one-table", "-b", "random"], "table", 8), (["--seats", 1], "solo", 2)])
def test_the_better_bot_passes_and_the_worse_fails(agon, options, trial, matches_per_seed):
    passed = agon.json(*SNAKE, *BETTER, *options)
    assert (passed["decision"], passed["test"]["trial"]) == ("H1", trial)
    assert passed["llr"] > 2.944 and passed["elo"] > 0
    assert passed["matches"] == passed["seeds"] * matches_per_seed
    assert ("pentanomial" in passed) == (trial == "duel")
    assert agon.json(*SNAKE, *WORSE, *options, code=1)["decision"] == "H0"


def test_a_solo_gain_is_tested_in_points(agon):
    result = agon.json("sprt", "burger", "--set", "max_ticks=400", "--candidate", "walker",
                       "--baseline", "random", "--cap", 200, "--gain1", 50)
    assert result["decision"] == "H1" and 50 < result["gain"] <= 200 and result["elo"] is None


def test_any_job_count_and_any_break_give_the_same_verdict(agon):
    command = [*SNAKE, *BETTER, "--out", "a.db"]
    results = []
    for jobs in 1, 5:
        (agon.folder / "a.db").unlink(missing_ok=True)
        results.append(agon.json(*command, "--jobs", jobs))
    whole = results[0]
    assert results[1] == agon.json("standings", "a.db") == agon.json("resume", "a.db") == whole
    assert len(agon.lines("export", "a.db")) == whole["matches"]

    database = sqlite3.connect(agon.folder / "a.db")
    database.executescript("DELETE FROM matches WHERE match = 7 OR match > 20")
    database.close()
    broken = agon.json("standings", "a.db", code=1)
    assert (broken["decision"], broken["seeds"]) == ("continue", 3)
    assert agon.json("resume", "a.db") == whole


def test_a_test_that_reaches_its_cap_can_be_extended(agon):
    whole = agon.json(*SNAKE, *BETTER)
    done = agon(*SNAKE, *BETTER, "--max-seeds", 4, "--out", "a.db", code=1)
    assert "Undecided" in done.stdout and "resume a.db --seeds 8" in done.stdout
    longer = agon.json("resume", "a.db", "--seeds", 1000)
    assert (longer["llr"], longer["digest"]) == (whole["llr"], whole["digest"])


def test_a_terminal_sees_the_llr_and_an_interruption_can_be_resumed(agon):
    screen, terminal = pty.openpty()
    process = agon.start("sprt", "snake", *BETTER, "--elo1", 0.001, "--out", "a.db",
                         stderr=terminal)
    os.close(terminal)
    shown = bytearray()
    wait_until(lambda: shown.extend(os.read(screen, 4096)) or shown.count(b"LLR") > 1)
    process.send_signal(signal.SIGINT)
    assert process.wait() == 130
    os.close(screen)
    assert b"(-2.94, 2.94) after" in shown
    assert "resume a.db" in agon("standings", "a.db", code=1).stdout


@pytest.mark.parametrize("arguments, words", [
    ([], "needs a GAME"),
    (["snake", "--candidate", "random"], "--baseline"),
    (["--counts", "1,2,3"], "five numbers"),
    (["--counts", "1,2,3,4,-5"], "a count"),
    (["snake", "--counts", "1,2,3,4,5"], "plays nothing"),
    (["snake", *BETTER, "--elo0", 5], "must be above --elo0"),
    (["snake", *BETTER, "--elo1", 101], "--model logistic"),
    (["snake", *BETTER, "--elo1", "nan"], "must be a number"),
    (["snake", *BETTER, "--alpha", 0], "--alpha"),
    (["snake", *BETTER, "--seats", 3, "--model", "normalized"], "two seats"),
    (["snake", *BETTER, "--seats", 0], "seats"),
    (["snake", *BETTER, "--one-table", "-b", "random"], "--seats 3"),
    (["snake", *BETTER, "--cap", 5, "--gain1", 1], "solo games"),
    (["snake", *BETTER, "--seats", 1, "--cap", 5], "--gain1"),
    (["snake", *BETTER, "--seats", 1, "--cap", 5, "--gain1", 5], "Raise --cap"),
    (["snake", *BETTER, "--seats", 1, "-b", "random"], "alone"),
])
def test_bad_usage_is_refused_before_anything_is_written(agon, arguments, words):
    assert words in agon.error("sprt", *arguments)
    assert agon.files() == []
