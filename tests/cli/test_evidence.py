"""A verdict needs evidence, and the standings claim no more than the games show."""

import pytest

from snake_server import Raw, SnakeServer
from support import compile_library

# Nothing that the seed decides can reach bots that circle where they start.
STILL = ["battlesnake", "--set", "food_chance=0", "--set", "max_ticks=3"]
# A check that a clean-up lost nothing, which level scores would pass.
NO_WORSE = ["--model", "logistic", "--elo0=-60", "--elo1", 0]
FICKLE = """
import json, random, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        luck = random.Random(message["seed"])
        print("{}", flush=True)
    elif message["type"] == "turn":
        move = "sideways" if luck.random() < 0.03 else "up"
        print(json.dumps({"action": move}), flush=True)
"""


def words_of(done):
    return " ".join(done.stdout.split())


def expect_no_verdict(agon, arguments, defect, words, most_seeds):
    results = []
    for jobs in 1, 3:
        (agon.folder / "a.db").unlink(missing_ok=True)
        results.append(agon.json("sprt", *arguments, "--jobs", jobs, "--out", "a.db", code=1))
    result = results[0]
    assert (result["decision"], result["no_evidence"]) == ("none", defect)
    assert result["seeds"] <= most_seeds and not result["reliable"]
    assert not any(row["stronger_than"] for row in result["standings"])
    assert results[1] == result == agon.json("standings", "a.db", code=1)
    assert agon.json("resume", "a.db", code=1) == result
    text = words_of(agon("standings", "a.db", code=1))
    assert "No verdict" in text and words in text
    assert "±" not in text and "resume" not in text


def test_seeds_that_all_give_the_same_games_give_no_verdict(agon, plugin):
    expect_no_verdict(agon, [*STILL, "--candidate", f"plugin:{plugin}#circle", "--baseline",
                             f"plugin:{plugin}#invalid", "--elo1", 100],
                      "same-games", "keep giving the same games", 50)


@pytest.mark.parametrize("options", [
    [], ["--seats", 3], ["-b", "greedy", "-b", "random"], ["--seats", 1],
    ["--seats", 3, "--one-table", "-b", "greedy"]],
    ids=["duel", "copies", "field", "solo", "table"])
def test_bots_that_play_identically_get_no_verdict(agon, options):
    expect_no_verdict(agon, ["battlesnake", "--set", "max_ticks=6", "--candidate", "new=random",
                             "--baseline", "old=random", *NO_WORSE, *options],
                      "same-play", "new and old played identically", 400)


def test_identical_play_passes_no_test_that_is_cut_short(agon):
    done = agon("sprt", "battlesnake", "--candidate", "random", "--baseline", "random", *NO_WORSE,
                "--max-seeds", 60, code=1)
    assert "Undecided" in done.stdout and "played identically" in words_of(done)


def test_a_baseline_that_always_forfeits_passes_nobody(agon):
    agon.write("old.sh", "read x; echo {}; read x; echo no module named numpy >&2; exit 1")
    expect_no_verdict(agon, ["battlesnake", "--candidate", "random", "--baseline",
                             "old=cmd:sh old.sh", "--elo1", 100],
                      "baseline-fails", "old forfeits", 20)


@pytest.mark.parametrize("status, options", [
    (401, []), (404, ["--seats", 3, "--one-table", "-b", "greedy"])], ids=["duel", "out early"])
def test_a_server_that_misses_every_move_passes_nobody(agon, status, options):
    server = SnakeServer(move=lambda _: Raw(b'{"error": "no"}', status))
    try:
        result = agon.json("sprt", "battlesnake", "--set", "max_ticks=40", "--candidate", "greedy",
                           "--baseline", server.url, "--move-ms", 60_000, "--elo1", 100, "--jobs",
                           1, *options, code=1)
    finally:
        server.stop()
    assert (result["no_evidence"], result["seeds"]) == ("baseline-fails", 20)


def test_a_field_that_both_always_beat_passes_nobody(agon):
    agon.write("weak.sh", "read x; echo {}; read x; exit 1")
    result = agon.json("sprt", "battlesnake", "--candidate", "random", "--baseline", "greedy",
                       "-b", "cmd:sh weak.sh", *NO_WORSE, code=1)
    assert (result["decision"], result["no_evidence"]) == ("none", "one-sided-field")


def test_a_baseline_that_faults_now_and_then_is_tested_as_usual(agon):
    agon.write("old.py", FICKLE)
    result = agon.json("sprt", "battlesnake", "--candidate", "greedy", "--baseline",
                       "cmd:python3 -IS old.py", "--model", "logistic", "--elo1", 50,
                       "--jobs", 1)
    assert result["decision"] == "H1" and result["standings"][1]["faults"] > 0


def test_a_candidate_that_always_forfeits_fails(agon):
    agon.write("new.sh", "read x; echo {}; read x; exit 1")
    result = agon.json("sprt", "battlesnake", "--candidate", "cmd:sh new.sh", "--baseline",
                       "random", "--model", "logistic", "--elo1", 100, code=1)
    assert result["decision"] == "H0"


def test_an_undecided_test_calls_nobody_stronger(agon):
    test = ["sprt", "battlesnake", "--candidate", "greedy", "--baseline", "random"]
    result = agon.json(*test, "--max-seeds", 30, "--out", "a.db", code=1)
    assert not result["standings"][0]["over_next"]["told_apart"]
    text = agon("standings", "a.db", "--bot", "greedy", code=1).stdout
    assert "Undecided" in text and "stronger" not in text and "±" not in text
    assert agon("resume", "a.db", "--seeds", 1000).stdout.count("±") == 1
    assert agon.json("standings", "a.db")["standings"][0]["over_next"]["told_apart"]


def test_no_copy_of_one_bot_is_called_stronger_than_another(agon):
    agon.write("dice.c", """
        #include <stdlib.h>
        #include "agon_plugin.h"
        static agon_action roll(void* brain, const agon_seat* seat, int32_t tick) {
          return rand() % 4;
        }
        AGON_PLUGIN(given) {
          const agon_bot bot = {"dice", "battlesnake", NULL, roll};
          given->add_bot(&bot);
        }""")
    library = compile_library(agon.folder / "dice.c", agon.folder / "dice.so")
    done = agon("tournament", "battlesnake", *["-b", f"plugin:{library}#dice"] * 30, "--seeds", 8,
                "--jobs", 1, "--out", "a.db")
    assert "No two bots can be told apart" in done.stdout
    rows = agon.json("standings", "a.db")["standings"]
    assert rows[0]["wins"] > rows[-1]["wins"] + 20
    for row in rows[0], rows[-1]:
        against = agon("standings", "a.db", "--bot", row["bot"]).stdout.split("head to head:")[1]
        assert "stronger" not in against and "weaker" not in against


def test_a_shard_tells_no_bots_apart(agon):
    run = agon.json("tournament", "battlesnake", "-b", "greedy", "-b", "random", "--seeds", 40,
                    "--shard", "0/2")
    assert not run["standings"][0]["over_next"]["told_apart"]


def test_a_teams_shared_win_is_a_win(agon):
    done = agon("tournament", "trek", "--set", "teams=2", "--set", "max_ticks=300", "--seats", 4,
                *["-b", "captain", "-b", "random"] * 2, "--seeds", 2, "--out", "a.db")
    run = agon.json("standings", "a.db")
    assert [(row["wins"], row["draws"], row["losses"]) for row in run["standings"]] == [
        (8, 0, 0), (8, 0, 0), (0, 0, 8), (0, 0, 8)]
    assert run["head_to_head"]["draws"] == [[0] * 4] * 4
    assert "Drawn: 0.0%" in done.stdout


def test_a_sweep_leaves_the_margins_of_other_leads_narrow(agon):
    agon.write("quit.sh", "read x; echo {}; read x; exit 1")
    done = agon("tournament", "battlesnake", "-b", "greedy", "-b", "random", "-b",
                "cmd:sh quit.sh", "--seeds", 40, "--out", "a.db")
    lead = agon.json("standings", "a.db")["standings"][0]["over_next"]
    assert done.stdout.count("±") == 1 and "clean sweep" in done.stdout
    assert f"{lead['lead']:.0f} ±{lead['table95']:.0f}" in done.stdout


def test_identical_bots_are_called_level(agon):
    text = agon("tournament", "battlesnake", "-b", "random", "-b", "random", "--seeds", 10).stdout
    assert "always level" in text and "sweep" not in text and "resume" not in text
