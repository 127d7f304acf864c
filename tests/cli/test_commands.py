"""Listing, single matches, the forward model, and bad usage."""

import json
import subprocess

import pytest

from support import BUILD, GAMES


def test_every_game_has_rules_and_a_ladder_of_four(agon):
    assert [game["name"] for game in agon.json("games")] == GAMES
    for game in GAMES:
        assert "max_ticks" in agon("rules", game).stdout
        ladder = [bot["name"] for bot in agon.json("bots", game) if bot["ladder"]]
        assert len(ladder) == 4 and ladder[0] == "random"


def test_every_command_has_help_with_an_example(agon):
    listed = [line.strip().split("  ")[0] for line in agon("--help").stdout.splitlines()
              if line.startswith("  ")]
    assert "replay verify" in listed
    if not (BUILD / "agon-view").exists():
        listed = set(listed) - {"replay view", "play", "join"}
    for command in listed:
        assert f"agon {command}" in agon(*command.split(), "--help").stdout.split("Example:")[1]


@pytest.mark.parametrize("words", [["tournament"], ["replay"], ["replay", "diff"]])
def test_help_can_come_first(agon, words):
    assert agon("help", *words).stdout == agon(*words, "--help").stdout != agon("help").stdout


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_repeats_a_match(agon, game):
    def play(seed):
        return agon.json("match", game, "-b", "random", "-b", "me=random", "--seed", seed)

    match = play(5)
    assert match == play(5) and match["hash"] != play(6)["hash"]
    assert (match["game"], match["seed"]) == (game, 5)
    assert [(seat["bot"], seat["fault"]) for seat in match["seats"]] == [
        ("random", None), ("me", None)]


@pytest.mark.parametrize("arguments, words", [
    ("tournamnet snake", "nearest is 'tournament'"),
    ("replay verfy a.agr", "nearest is 'verify'"),
    ("match snek", "nearest is 'snake'"),
    ("match snake -b gready", "nearest is 'greedy'"),
    ("match snake -b random:depth=2", "unknown random parameter 'depth'"),
    ("match snake --set widht=20", "nearest is 'width'"),
    ("match snake --set width=500", "nearest valid value is 128"),
    ("match snake --set width=wide", "whole number"),
    ("match battlesnake --set ruleset=royal", "nearest is 'royale'"),
    ("match snake --seed=-1", "nearest valid value is 0"),
    ("match snake --seed 9007199254740992", "nearest valid value is 9007199254740991"),
    ("match snake --recrod a.agr", "nearest is '--record'"),
    ("match snake -b a=random -b a=greedy", "two bots are named 'a'"),
    ("match snake --record nowhere/a.agr", "there is no folder nowhere"),
    ("tournament snake --seats 11", "nearest valid count is 10"),
    ("tournament snake -b random -b greedy --seats 3", "2 bots cannot fill 3 seats"),
    ("tournament snake --seeds 0", "nearest valid value is 1"),
    ("tournament snake --seeds 1000000000 -o a.db", "Use 83333333 seeds or fewer"),
    ("tournament snake --gauntlet planer", "nearest is 'planner'"),
    ("tournament snake --shard 2/2", "nearest valid value is 1"),
    ("tournament snake --shard 0/2 --seed random", "shards must share a seed"),
    ("standings none.db", "there is no file none.db"),
])
def test_bad_usage_names_the_cause_and_writes_nothing(agon, arguments, words):
    assert words in agon.error(*arguments.split())
    assert agon.files() == []


@pytest.mark.parametrize("command", ["match snake --record", "tournament snake --out"])
def test_an_existing_file_is_left_alone(agon, command):
    path = agon.write("precious", "text")
    assert "precious already exists" in agon.error(*command.split(), path.name)
    assert path.read_text() == "text" and agon.files() == ["precious"]


def test_names_cannot_steer_the_terminal(agon):
    out = agon("tournament", "snake", "-b", "\x1b[2Jé=random", "-b", "random", "--seeds", 1).stdout
    assert "\x1b" not in out and "\\x1b[2Jé" in out


def test_output_that_cannot_be_written_is_a_failure(agon):
    with open("/dev/full", "w") as full:
        process = agon.start("games", stdout=full)
        assert process.wait() == 3


TURN = {"config": {"width": 7, "height": 7},
        "state": {"snakes": [{"health": 5, "body": [[1, 1], [1, 0], [0, 0]]},
                             {"health": 9, "body": [[6, 6], [5, 6], [4, 6]]}],
                  "food": [[1, 2]], "hazards": []},
        "actions": ["up", "up"]}


def test_step_answers_each_line_as_it_comes(agon):
    process = agon.start("step", "battlesnake", stdin=subprocess.PIPE)
    for _ in range(2):
        print(json.dumps(TURN), file=process.stdin, flush=True)
        state = json.loads(process.stdout.readline())
        assert state["snakes"] == [
            {"health": 100, "body": [[1, 2], [1, 1], [1, 0], [1, 0]]},
            {"health": 8, "body": [], "eliminated": "wall-collision", "by": None}]
        assert state["food"] == []


def test_step_reads_text_as_people_save_it(agon):
    line = json.dumps(TURN)
    clean = agon("step", "battlesnake", input=f"{line}\n{line}\n").stdout
    assert agon("step", "battlesnake", input=f"\ufeff{line}\r\n\r\n{line}").stdout == clean
    capitals = json.dumps({key.title(): value for key, value in TURN.items()})
    assert agon("step", "battlesnake", input=f"{capitals}\n{capitals}\n").stdout == clean


@pytest.mark.parametrize("change, words", [
    ({"actions": ["up", "north"]}, "actions[1] 'north'"),
    ({"actions": ["up", None]}, "actions[1] 'null'"),
    ({"actions": ["up"]}, "snakes"),
    ({"Config": {}}, "config is given twice"),
    ({"confg": {}}, "nearest is 'config'"),
])
def test_step_names_the_bad_line(agon, change, words):
    message = agon.error("step", "battlesnake", input="\n" + json.dumps({**TURN, **change}))
    assert "line 2" in message and words in message
