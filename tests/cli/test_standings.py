"""Ratings and their wording."""

import sqlite3

import pytest

from direct_ratings import direct_ratings

SHORT = ["--set", "max_ticks=40"]
# Nothing that the seed decides can reach these bots: they circle where they start.
STILL = ["battlesnake", "--set", "food_chance=0", "--set", "max_ticks=3"]


def randoms(count):
    return ["-b", "random"] * count


def drop_matches(agon, condition):
    database = sqlite3.connect(agon.folder / "a.db")
    database.executescript(f"DELETE FROM matches WHERE {condition}")
    database.close()


def words_of(done):
    return " ".join(done.stdout.split())


@pytest.mark.parametrize("options", [
    randoms(2), [*randoms(11), "--seats", 4], [*randoms(3), "--gauntlet", "greedy"],
    [*randoms(3), "--seats", 3, "--shard", "1/5"]], ids=["pairs", "sampled", "gauntlet", "shard"])
def test_ratings_equal_those_computed_seed_by_seed(agon, options):
    run = agon.json("tournament", "snake", "--set", "max_ticks=12", "-b", "greedy", *options,
                    "--set", "width=12", "--set", "height=12", "--seeds", 21, "--out", "a.db")
    expected = direct_ratings(agon.lines("export", "a.db"))
    student_20 = 2.085963447265864
    for row in run["standings"]:
        elo, error = expected[row["bot"]]
        assert (row["elo"], row["elo95"]) == pytest.approx((elo, student_20 * error), abs=1e-6)
    elos = [round(row["elo"], 5) for row in run["standings"]]
    assert elos == sorted(elos, reverse=True)


def test_a_tie_is_a_draw_in_either_seat_and_order(agon, plugin):
    bots = [f"a=plugin:{plugin}#circle", f"b=plugin:{plugin}#circle"]
    for first, second in bots, reversed(bots):
        # Both bite their own tails on the same tick, equally long.
        run = agon.json("tournament", "battlesnake", "--set", "ruleset=constrictor",
                        "-b", first, "-b", second, "--seeds", 10)
        for row in run["standings"]:
            assert (row["draws"], row["elo"], row["approximate"]) == (20, 0, True)
            assert 10 < row["elo95"] < 1000
        assert run["by_seat"] == [{"wins": 0, "draws": 20, "losses": 0}] * 2
        assert not run["standings"][0]["over_next"]["told_apart"]


def test_a_sweep_is_finite_and_marked(agon):
    loser = agon.write("loser.sh", "read x; echo {}; read x; exit 1")
    done = agon("tournament", "battlesnake", "-b", "random", "-b", f"cmd:sh {loser}",
                "--seeds", 10, "--out", "a.db")
    assert "20 x crash" in done.stdout and "±" not in done.stdout
    assert "clean sweep" in done.stdout
    assert "logs a.db:0" in done.stdout
    best = agon.json("standings", "a.db")["standings"][0]
    assert best["wins"] == 20 and best["approximate"] and 0 < best["elo"] < best["elo95"] < 1000


@pytest.mark.parametrize("seeds, told_apart", [(5, False), (6, True)])
def test_a_sweep_of_six_seeds_tells_two_bots_apart(agon, seeds, told_apart):
    run = agon.json("tournament", "snake", "--set", "max_ticks=300", "-b", "greedy",
                    "-b", "random", "--seeds", seeds)
    best = run["standings"][0]
    assert (best["wins"], best["over_next"]["told_apart"]) == (2 * seeds, told_apart)


def test_repeated_games_are_counted_once_and_prove_nothing(agon, plugin):
    done = agon("tournament", *STILL, "-b", f"plugin:{plugin}#circle", "-b",
                f"plugin:{plugin}#invalid", "--seeds", 20, "--out", "a.db")
    assert "40 matches, 2 distinct games" in done.stdout
    assert "All 20 seeds gave the same games" in done.stdout
    run = agon.json("standings", "a.db")
    best = run["standings"][0]
    assert (run["distinct_games"], run["distinct_seeds"]) == (2, 1)
    assert best["elo95"] > 80  # 40 independent games would give 62
    assert not best["over_next"]["told_apart"]


def test_words_name_the_neighbours_that_are_too_close(agon):
    done = agon("tournament", "snake", "--set", "max_ticks=80", "-b", "greedy", "-b", "a=random",
                "-b", "b=random", "--seeds", 30, "--out", "a.db")
    assert "cannot yet be told apart: a and b" in words_of(done)
    assert "greedy and" not in done.stdout
    run = agon.json("standings", "a.db")
    assert [row["over_next"] and row["over_next"]["told_apart"] for row in run["standings"]] == [
        True, False, None]
    assert [sum(line) for line in run["head_to_head"]["wins"]] == [
        row["wins"] for row in run["standings"]]


def test_a_hundred_bots_fit_80_columns(agon):
    brief = agon("tournament", "battlesnake", *randoms(100), "--seeds", 2, "--out", "a.db").stdout
    full = agon("standings", "a.db", "--head-to-head").stdout
    one = agon("standings", "a.db", "--bot", "random-7").stdout
    assert len(brief.splitlines()) < 120 and "--head-to-head" in brief and "at least 6" in brief
    assert full.count("random-100") == 11 and one.count("random-100") == 2
    assert max(map(len, (brief + full + one).splitlines())) <= 80
    assert "random-7" in agon.error("standings", "a.db", "--bot", "randon-7")


def test_only_finished_seeds_in_order_are_rated(agon):
    tournament = ["tournament", "snake", *SHORT, "-b", "greedy", *randoms(2), "--seeds"]
    whole = agon.json(*tournament, 5)
    agon(*tournament, 9, "--out", "a.db")
    drop_matches(agon, "match = 33")
    going = agon.json("standings", "a.db")
    assert (going["matches"], going["rated_seeds"]) == (53, 5)
    assert [(row["elo"], row["elo95"]) for row in going["standings"]] == [
        (row["elo"], row["elo95"]) for row in whole["standings"]]
    assert "So far 53 of 54 matches" in agon("standings", "a.db").stdout


@pytest.mark.parametrize("game, field", [("snake", "elo"), ("burger", "mean")])
def test_one_seed_or_none_gives_no_interval(agon, game, field):
    agon("tournament", game, *SHORT, *randoms(2), "--seeds", 1, "--out", "a.db")
    for _ in "one seed", "no matches":
        for row in agon.json("standings", "a.db")["standings"]:
            assert (row[field], row[field + "95"]) == (0, None)
        text = agon("standings", "a.db", "--head-to-head", "--bot", "random").stdout
        assert "±" not in text and "nan" not in text
        drop_matches(agon, "true")


def test_a_shard_can_leave_groups_that_never_met(agon):
    done = agon("tournament", "snake", *SHORT, *randoms(4), "--seeds", 1, "--shard", "0/10",
                "--out", "a.db")
    assert "cannot be compared" in done.stdout and "shard 0/10" in done.stdout
    rows = agon.json("standings", "a.db")["standings"]
    assert [row["group"] for row in rows] == [0, 0, 1, 1] and rows[1]["over_next"] is None


def test_solo_games_get_means_and_paired_differences(agon):
    run = agon.json("tournament", "burger", "--set", "max_ticks=400", "-b", "random",
                    "-b", "walker", "--seeds", 32, "--out", "a.db")
    scores = [match["seats"][0]["score"] for match in agon.lines("export", "a.db")]
    best, worst = run["standings"]
    assert (best["bot"], "elo" in best) == ("walker", False)
    assert (best["mean"], worst["mean"]) == (sum(scores[1::2]) / 32, sum(scores[::2]) / 32)
    assert best["over_next"]["lead"] == best["mean"] - worst["mean"]
    assert best["over_next"]["told_apart"]
