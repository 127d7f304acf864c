"""`match --from`, and `replay export` to Battlesnake's log format."""

import gzip
import json
import os
import random
from pathlib import Path

import pytest

from snake_server import cells, request_body, shape, snake
from support import GAMES

RULESETS = ["standard", "solo", "royale", "wrapped", "constrictor"]
DUEL = request_body(snake("a", (1, 1), (1, 2), (1, 2)), snake("b}", (8, 8), (7, 8), health=7),
                    turn=40, food=[(4, 4)], foodSpawnChance=50, hazardDamagePerTurn=3)
needs_official_logs = pytest.mark.skipif("AGON_SHARED" not in os.environ,
                                         reason="needs the official engine's logs")


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def official_log(ruleset):
    return Path(os.environ["AGON_SHARED"], f"battlesnake/logs/{ruleset}.jsonl")


def states(agon, replay):
    return [line["state"] for line in agon.lines("replay", "dump", replay)]


def play_from(agon, position, *options, game="battlesnake"):
    """The states and the settings of a match, whose replay must verify."""
    replay = agon.folder / "from.agr"
    replay.unlink(missing_ok=True)
    agon("match", game, "--from", position, "--record", replay, *options)
    agon("replay", "verify", replay)
    return states(agon, replay), json.loads(replay.read_text().splitlines()[1])["settings"]


def export_log(agon, *options, seats=2):
    result = agon.json("match", "battlesnake", *["-b", "random"] * seats, "--record", "m.agr",
                       *options)
    agon("replay", "export", "m.agr", "-o", "m.jsonl")
    return result, read_lines(agon.folder / "m.jsonl")


def assert_same_board(state, board):
    assert [each for each in state["snakes"] if each["body"]] == [
        {"health": each["health"], "body": cells(each["body"])} for each in board["snakes"]]
    for name in ["food", "hazards"]:
        assert sorted(state[name]) == sorted(cells(board[name]))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_log_holds_every_state_and_the_result(agon, ruleset):
    result, (game, *turns, ending) = export_log(
        agon, "--set", f"ruleset={ruleset}", "--set", "shrink_every=2", seats=3)
    assert game["ruleset"]["name"] == ruleset
    for state, turn in zip(states(agon, "m.agr"), turns, strict=True):
        assert (turn["game"], turn["turn"]) == (game, state["turn"])
        assert_same_board(state, turn["board"])
    survivors = turns[-1]["board"]["snakes"]
    if survivors:
        [best] = [seat["bot"] for seat in result["seats"] if seat["rank"] == 1]
        assert ending == {"winnerId": survivors[0]["id"], "winnerName": best, "isDraw": False}
    else:
        assert ending == {"winnerId": "", "winnerName": "", "isDraw": True}


@pytest.mark.parametrize("seats, options, draw", [(1, [], False), (2, ["--set=max_ticks=2"], True)])
def test_a_log_without_a_winner(agon, seats, options, draw):
    _, lines = export_log(agon, *options, seats=seats)
    assert lines[-1] == {"winnerId": "", "winnerName": "", "isDraw": draw}
    assert lines[-2]["you"]["body"][1] == lines[-3]["you"]["head"]


@needs_official_logs
def test_a_log_is_laid_out_like_an_official_one(agon):
    _, ours = export_log(agon, "--from", official_log("wrapped"),
                         seats=len(read_lines(official_log("wrapped"))[1]["board"]["snakes"]))
    theirs = read_lines(official_log("wrapped"))
    for line in [0, 1, -1]:
        assert shape(ours[line]) == shape(theirs[line])
    assert {**ours[0], "id": ""} == {**theirs[0], "id": ""}


def test_only_battlesnake_has_a_log_format(agon):
    agon("match", "snake", "--record", "m.agr")
    assert "no official log" in agon.error("replay", "export", "m.agr", "-o", "m.jsonl")
    assert agon.files() == ["m.agr"]


@needs_official_logs
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_match_starts_from_the_turns_of_an_official_log(agon, ruleset):
    _, *turns, last, _ = read_lines(official_log(ruleset))
    for turn in turns[::5] + turns[-1:]:
        played, settings = play_from(agon, f"{official_log(ruleset)}:{turn['turn']}")
        assert_same_board(played[0], turn["board"])
        assert (played[0]["turn"], settings["ruleset"]) == (turn["turn"], ruleset)
    assert "Choose an earlier one" in agon.error(
        "match", "battlesnake", "--from", f"{official_log(ruleset)}:{last['turn']}")


def test_a_request_body_gives_the_state_and_the_settings_that_set_leaves(agon):
    agon.write("p.json", json.dumps(DUEL))
    played, settings = play_from(agon, "p.json", "--set", "hazard_damage=9")
    assert_same_board(played[0], DUEL["board"])
    assert [played[0]["turn"], settings["food_chance"], settings["hazard_damage"]] == [40, 50, 9]
    assert play_from(agon, "p.json", "--seed", 2)[0][0]["luck"] != played[0]["luck"]


def test_files_as_people_save_them_give_the_same_match(agon):
    _, lines = export_log(agon)
    expected = agon.json("match", "battlesnake", "--from", "m.jsonl:3")
    for objects in [lines, lines[4:5], lines[:6]]:
        for indent in [None, 2]:
            text = "\n\n".join(json.dumps(each, indent=indent) for each in objects)
            agon.write("saved", "\ufeff\r\n" + text.replace("\n", "\r\n") + " \r\n")
            assert agon.json("match", "battlesnake", "--from", "saved:3") == expected


@pytest.mark.parametrize("game", GAMES)
def test_a_match_starts_from_a_tick_of_a_replay(agon, game):
    agon("match", game, "--seed", 7, "--set", "max_ticks=30", "--record", "m.agr")
    original = states(agon, "m.agr")
    played, settings = play_from(agon, "m.agr:2", game=game)
    assert (played[0], settings["max_ticks"]) == (original[2], 30)
    assert play_from(agon, "m.agr", game=game)[0] == original
    assert play_from(agon, "m.agr", "--seed", 8, game=game)[0][0] != original[0]
    assert "is over" in agon.error("match", game, "--from", f"m.agr:{len(original) - 1}")
    assert "no tick 31" in agon.error("match", game, "--from", "m.agr:31")


def test_a_match_starts_from_a_match_of_a_run(agon):
    agon("tournament", "battlesnake", "-b", "random", "-b", "random", "--seeds", 1, "--out", "r.db")
    original = states(agon, "r.db:1")
    assert play_from(agon, "r.db:1:3")[0][0] == original[3]
    assert play_from(agon, "r.db:1")[0] == original
    assert "whole run" in agon.error("match", "battlesnake", "--from", "r.db")
    assert "replay of battlesnake" in agon.error("match", "snake", "--from", "r.db:1:3")


def changed(old, new):
    assert old in json.dumps(DUEL)
    return json.dumps(DUEL).replace(old, new)


@pytest.mark.parametrize("content, cause", [
    ("", "is empty"),
    (gzip.compress(b"{}", mtime=0), "not UTF-8"),
    ("1", "not a JSON object"),
    ("[1]", "[0] is 1, but must be an object"),
    ("{}", "board is missing"),
    ('\n\n{"board": {', "line 3: the JSON object that starts here is not closed"),
    ('{"board": oops}', "not valid JSON"),
    ('{"a":' * 5000 + "1" + "}" * 5000, "not valid JSON"),
    ('{"a":"' + "x" * 2**26 + '"}', "over 64 MiB"),
    ('{"ruleset": {}}', "holds no turn"),
    ("agon replay 1\n", "incomplete"),
    (changed("standard", "squad"), "unknown ruleset 'squad'"),
    (changed('"width": 11', '"width": 99'), "width is 99"),
    (changed('"width": 11', '"width": 7'), "off the board"),
    (changed('"health": 7', '"health": "7"'), "board.snakes[1].health"),
    (changed('"x": 7', '"x": 5'), "not next to"),
    (changed('"x": 7', '"x": 65543'), "board.snakes[1].body[1].x"),
    (changed('"turn": 40', '"turn": 5000'), "raise max_ticks"),
    (json.dumps(request_body()), "no snake is left"),
    (json.dumps(request_body(*DUEL["board"]["snakes"] * 9)), "over 16 items"),
], ids=lambda value: str(value)[:20])
def test_a_bad_position_is_refused_with_its_cause(agon, content, cause):
    agon.write("p.json", content)
    assert cause in agon.error("match", "battlesnake", "--from", "p.json", "--record", "m.agr")
    assert agon.files() == ["p.json"]


def test_a_wrong_turn_game_or_count_of_bots_is_refused(agon):
    agon.write("p.json", json.dumps(DUEL))
    assert "from 40 to 40" in agon.error("match", "battlesnake", "--from", "p.json:3")
    assert "order: a, b}" in agon.error("match", "battlesnake", "--from", "p.json", "-b", "random")
    assert "not a replay" in agon.error("match", "snake", "--from", "p.json")
    assert "cannot read" in agon.error("match", "battlesnake", "--from", "missing.json:3")


def test_a_damaged_position_is_played_or_refused(agon):
    chance = random.Random(1)
    codes = set()
    for _ in range(60):
        text = bytearray(json.dumps(DUEL).encode())
        digits = [index for index, byte in enumerate(text) if chr(byte).isdigit()]
        text[chance.choice(chance.choice([digits, range(len(text))]))] = chance.choice(
            b'0123456789-"{}[],\\')
        agon.write("p.json", bytes(text))
        codes.add(agon("match", "battlesnake", "--from", "p.json", code=None).returncode)
    assert codes == {0, 2}
