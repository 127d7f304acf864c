"""Files in each released format still open, whole. Never regenerate those in tests/stored/."""

import shutil

import pytest

from support import ROOT

STORED = ROOT / "tests/stored"


def test_a_run_of_format_1(agon):
    shutil.copy(STORED / "run-1.db", agon.folder / "run.db")
    run = agon.json("standings", "run.db")
    assert run["digest"] == "7176b7e359afc771"
    assert [(row["bot"], row["wins"], row["faults"]) for row in run["standings"]] == [
        ("greedy", 8, 0), ("random", 4, 0), ("quitter", 0, 8)]
    assert agon.json("replay", "verify", "run.db")["verified"] == 12
    assert agon.json("logs", "run.db:2")[1]["log"] == "giving up\n"


def test_a_run_with_causes(agon):
    shutil.copy(STORED / "run-2-causes.db", agon.folder / "run.db")
    why = agon.json("why", "run.db", "--bot", "random")
    assert why["causes"] == {"head-collision": 19, "out-of-health": 3, "snake-self-collision": 1}
    assert why["trapped"] == {"snake-self-collision": 1}
    assert agon.json("upgrade", "run.db")["upgraded"] == 0


@pytest.mark.parametrize("game, ticks", [
    ("snake", 30), ("battlesnake", 40), ("burger", 40), ("trek", 40)])
def test_a_replay_of_format_1(agon, game, ticks):
    replay = STORED / f"replay-1-{game}.agr"
    agon("replay", "verify", replay)
    assert agon.lines("replay", "dump", replay)[-1]["tick"] == ticks


def test_a_replay_of_a_hosted_game(agon):
    replay = STORED / "replay-1-hosted.agr"
    agon("replay", "verify", replay)
    assert agon.lines("replay", "dump", replay)[3]["state"]["food"] == [[6, 0], [3, 6]]


def test_a_replay_of_format_2_with_an_opening(agon):
    replay = STORED / "replay-2-opening.agr"
    agon("replay", "verify", replay)
    assert agon.lines("replay", "dump", replay)[0]["state"]["snakes"][0] == {
        "health": 97, "body": [[2, 7], [1, 7], [1, 6]]}


def test_a_position(agon):
    match = agon.json("match", "battlesnake", "--from", STORED / "position-1.json", "-b", "greedy",
                      "-b", "greedy")
    assert match["hash"] == "b69e47d3c47c26ca"


def test_a_run_of_format_2_with_positions_and_openings(agon):
    shutil.copy(STORED / "run-2-openings.db", agon.folder / "run.db")
    assert agon.json("standings", "run.db")["digest"] == "3292ada914f42abd"
    assert agon.json("replay", "verify", "run.db")["verified"] == 4


def test_a_baseline_of_format_1(agon):
    shutil.copy(STORED / "baseline-1.golden", agon.folder / "t.golden")
    last = agon.lines("baseline", "t.toml", 1)[-1]["state"]
    assert last["snakes"][1] == {"health": 97, "body": [[7, 2], [7, 1], [6, 1]]}


def test_a_baseline_with_floats(agon):
    shutil.copy(STORED / "baseline-1-floats.golden", agon.folder / "t.golden")
    wrestler = agon.lines("baseline", "t.toml", 1)[-1]["state"]["wrestlers"][0]
    assert (wrestler["x"], wrestler["speed_y"]) == (0.6840403, -0.7066712)


def test_a_scoreboard_of_format_1(agon):
    (agon.folder / "state").mkdir(mode=0o700)
    shutil.copy(STORED / "scores-1.db", agon.folder / "state/scores.db")
    assert agon.json("scores", "--state-dir", "state", "--run-dir", "run") == [
        {"name": "Zoë", "games": 1, "points": 0, "kills": 0, "deaths": 1, "best": 0}]


def test_a_profile_without_instructions(agon):
    old = STORED / "profile-1.json"
    profile = agon.json("profile", "snake", "--compare", old, "--seconds", 0.01)
    assert profile["round_matches"] == 18
    assert profile["compare"]["ticks_per_second"] == 39071954.25976558


def test_a_run_of_a_referees_game(agon):
    shutil.copy(STORED / "run-1-referee.db", agon.folder / "run.db")
    run = agon.json("standings", "run.db")
    assert (run["matches"], run["repeatable"]) == (2, True)
    assert agon.lines("export", "run.db")[0]["seats"][0]["data"] == {"reply": 2, "turns": 3}
    assert agon("logs", "run.db:1", "--referee").stdout.endswith("< ###End 1 0\n")


def test_a_run_that_bots_were_added_to(agon):
    shutil.copy(STORED / "run-2-grown.db", agon.folder / "run.db")
    run = agon.json("standings", "run.db")
    assert (run["digest"], run["rated_seeds"], run["retired"]) == (
        "fb2a6bb689e3b796", 3, ["random"])
    assert agon.json("replay", "verify", "run.db")["verified"] == 30


def test_a_run_of_a_policy(agon):
    shutil.copy(STORED / "run-2-policy.db", agon.folder / "run.db")
    run = agon.json("standings", "run.db")
    assert (run["digest"], run["standings"][1]["bot"]) == ("ce3425ee9c600adf", "policy")
    assert agon.json("replay", "verify", "run.db")["verified"] == 4
