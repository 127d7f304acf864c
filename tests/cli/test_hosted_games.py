"""Battlesnake's maps and presets, and the files of the hosted service as its authors save them."""

import json
import os
import re
from pathlib import Path

import pytest

from snake_server import request_body, snake
from test_positions import RULESETS, official_log, play_from, read_lines, states

needs_shared = pytest.mark.skipif("AGON_SHARED" not in os.environ, reason="needs official files")

GAME = {"ID": "g", "Width": 7, "Height": 7, "Map": "royale", "MaxTurns": 7200, "FoodSpawns": [],
        "Ruleset": {"name": "standard", "foodSpawnChance": "40", "minimumFood": "1",
                    "damagePerTurn": "30", "shrinkEveryNTurns": "2"}}
COLUMN = [[0, y] for y in range(7)]


def points(cells):
    return [{"X": x, "Y": y} for x, y in cells]


def frame(turn, ash, elm, food, hazards=(), death=None):
    return {"Turn": turn, "Food": points(food), "Hazards": points(hazards), "Snakes": [
        {"ID": "a", "Name": "ash", "Health": ash[0], "Body": points(ash[1:]), "Death": death},
        {"ID": "e", "Name": "elm", "Health": elm[0], "Body": points(elm[1:]), "Death": None}]}


FRAMES = [
    frame(0, [100, (1, 1), (1, 1), (1, 1)], [100, (5, 5), (5, 5), (5, 5)], [(5, 4)]),
    frame(1, [99, (1, 2), (1, 1), (1, 1)], [100, (5, 4), (5, 5), (5, 5), (5, 5)], [(6, 0)]),
    frame(2, [98, (1, 3), (1, 2), (1, 1)], [99, (4, 4), (5, 4), (5, 5), (5, 5)], [(6, 0)], COLUMN),
    frame(3, [67, (0, 3), (1, 3), (1, 2)], [98, (4, 3), (4, 4), (5, 4), (5, 5)], [(6, 0), (3, 6)],
          COLUMN),
    frame(4, [66, (-1, 3), (0, 3), (1, 3)], [97, (4, 2), (4, 3), (4, 4), (5, 4)], [(6, 0), (3, 6)],
          COLUMN + [[x, 6] for x in range(1, 7)], {"Cause": "wall-collision", "Turn": 4})]
DOWNLOAD = {"game_id": "g", "game": GAME, "last_frame": FRAMES[-1], "frames": FRAMES}
EVENTS = [{"Type": "frame", "Data": each} for each in FRAMES[::-1] + FRAMES[:2]] + [
    {"Type": "game_end", "Data": GAME}]
SHAPES = {
    "one object": {"g.json": json.dumps(DOWNLOAD, indent=1)},
    "small letters": {"g.json": json.dumps(DOWNLOAD).lower()},
    "events": {"g.jsonl": "\ufeff" + "\r\n".join(map(json.dumps, EVENTS))},
    "a list of events": {"g.json": json.dumps(EVENTS)},
    "pages": {"g.json": "".join(map(json.dumps, [
        {"Game": GAME}, {"Count": 3, "Frames": FRAMES[:3]}, {"Count": 2, "Frames": FRAMES[3:]},
        {"Count": 0, "Frames": None}]))},
    "frames beside their game": {
        "frames.jsonl": "".join(map(json.dumps, FRAMES)),
        "info.json": json.dumps({"Game": GAME, "LastFrame": FRAMES[-1]})},
    "a game beside its frames": {
        "info.json": json.dumps({"Game": GAME, "LastFrame": FRAMES[-1]}),
        "frames.jsonl": "".join(map(json.dumps, FRAMES))}}


def as_set(listed):
    return sorted([cell["X"], cell["Y"]] for cell in listed)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_hosted_game_is_a_replay_and_has_positions(agon, shape):
    for name, text in SHAPES[shape].items():
        agon.write(name, text)
    file = next(iter(SHAPES[shape]))
    lines = agon.lines("replay", "dump", file)
    assert [line["actions"] for line in lines[1:]] == [
        ["up", "down"], ["up", "left"], ["left", "down"], ["left", "down"]]
    for line, saved in zip(lines, FRAMES, strict=True):
        assert sorted(line["state"]["food"]) == as_set(saved["Food"])
        assert sorted(line["state"]["hazards"]) == as_set(saved["Hazards"])
    assert lines[-1]["state"]["snakes"][0]["eliminated"] == "wall-collision"
    played, settings = play_from(agon, f"{file}:3")
    assert (played[0]["snakes"], played[0]["turn"]) == (lines[3]["state"]["snakes"], 3)
    assert settings == {"ruleset": "standard", "width": 7, "height": 7, "food_chance": 40,
                        "minimum_food": 1, "hazard_damage": 30, "shrink_every": 2,
                        "max_ticks": 7200, "map": "royale", "any_board": False}


def test_every_reader_of_replays_takes_a_hosted_game(agon):
    agon.write("g.json", json.dumps(DOWNLOAD))
    agon("replay", "export", "g.json", "-o", "g.agr")
    agon("replay", "export", "g.json", "-o", "g.jsonl")
    agon("replay", "render", "g.json", "--tick", 3, "-o", "g.png")
    assert agon.json("replay", "verify", "g.json", "g.agr", "g.jsonl")["verified"] == 3
    agon("replay", "diff", "g.json", "g.agr")
    assert states(agon, "g.jsonl")[:-1] == states(agon, "g.json")[:-1]
    assert read_lines(agon.folder / "g.jsonl")[0]["map"] == "royale"
    assert "game is over" in agon.error("match", "battlesnake", "--from", "g.json:4")


def test_a_game_that_breaks_the_rules_fails_at_its_turn(agon):
    agon.write("g.json", json.dumps(DOWNLOAD).replace('"30"', '"14"'))
    assert "tick 3" in agon("replay", "verify", "g.json", code=1).stdout
    assert "turn 3 cannot follow" in agon.error("replay", "dump", "g.json")
    agon("match", "battlesnake", "--from", "g.json:3")


@pytest.mark.parametrize("content, cause", [
    ({"frames": FRAMES}, "beside it as info.json"),
    ({"game": GAME}, "holds no turn"),
    ({"game": GAME, "frames": FRAMES[:2] + FRAMES[3:]}, "turn 2 is missing"),
    ([DOWNLOAD, {**GAME, "ID": "h"}], "a second game"),
    ({**DOWNLOAD, "game": {**GAME, "Map": "solo_maze"}}, "unknown map 'solo_maze'"),
    ({**DOWNLOAD, "game": {**GAME, "FoodSpawns": [{"Turn": 3}]}}, "FoodSpawns is not empty"),
    ({**DOWNLOAD, "game": {**GAME, "RulesStages": ["movement.wrap_boundaries"]}}, "a wrapped"),
    ([{}] * 100_001, "over 100000 items"),
], ids=lambda value: str(value)[:20])
def test_a_hosted_game_that_cannot_be_followed_is_refused(agon, content, cause):
    agon.write("g.json", json.dumps(content))
    assert cause in agon.error("replay", "dump", "g.json")


@pytest.mark.parametrize("settings", [
    ["map=snail_mode", "hazard_damage=1", "minimum_food=20"], ["map=hz_castle_wall"],
    ["map=hz_spiral", "ruleset=wrapped"], ["map=empty", "ruleset=constrictor"]], ids=str)
def test_a_log_of_a_map_reads_back_as_the_same_game(agon, settings):
    agon("match", "battlesnake", *["-b", "greedy"] * 3, *[f"--set={each}" for each in settings],
         "--set=max_ticks=80", "--record", "m.agr")
    agon("replay", "export", "m.agr", "-o", "m.jsonl")
    for ours, read in zip(states(agon, "m.agr"), states(agon, "m.jsonl"), strict=True):
        for key in ["food", "hazards"]:
            assert ours[key] == read[key]
        assert [each["body"] for each in ours["snakes"]] == [
            each["body"] for each in read["snakes"]]


def test_the_output_says_which_snake_each_bot_took(agon):
    body = request_body(snake("ash", (1, 1), (1, 2)), snake("elm", (8, 8), (7, 8)), turn=12)
    body["you"] = body["board"]["snakes"][1]
    agon.write("p.json", json.dumps([{**body, "turn": 30}, body]))
    for number in [12, 1]:
        match = ["match", "battlesnake", "--from", f"p.json:{number}", "-b", "mine=greedy", "-b",
                 "random"]
        assert [(seat["bot"], seat["player"], seat["you"]) for seat in agon.json(*match)["seats"]
                ] == [("mine", "ash", False), ("random", "elm", True)]
        assert "From turn 12, mine played ash and random played elm (you)." in agon(*match).stdout


@pytest.mark.parametrize("game", ["battlesnake", "snake"])
def test_a_line_of_a_dump_is_a_replay_and_a_position(agon, game):
    agon("match", game, "--set", "max_ticks=5", "--record", "m.agr")
    agon.write("line.json", agon("replay", "dump", "m.agr", "--tick", 2).stdout)
    assert states(agon, "line.json") == states(agon, "m.agr")[2:3]
    agon("match", game, "--from", "line.json:2", "--set", "max_ticks=5")
    agon.write("all.jsonl", agon("replay", "dump", "m.agr").stdout)
    assert "one of its lines" in agon.error("replay", "dump", "all.jsonl")


def test_a_positions_keys_may_be_in_capitals_but_not_given_twice(agon):
    position = {"settings": {"width": 7, "height": 7}, "players": ["ash", "elm"],
                "state": {"snakes": [{"body": [[1, 1], [1, 0]]}, {"body": [[5, 5], [5, 6]]}]}}
    match = ["match", "battlesnake", "-b", "random", "-b", "random", "--from", "p.json"]
    agon.write("p.json", json.dumps(position))
    clean = agon.json(*match)
    agon.write("p.json", json.dumps({key.title(): value for key, value in position.items()}))
    assert agon.json(*match) == clean
    agon.write("p.json", json.dumps({**position, "Game": "Battlesnake"}))
    assert agon.json(*match) == clean
    assert len(states(agon, "p.json")) == 1
    agon.write("p.json", json.dumps({**position, "Settings": {}}))
    assert "settings is given twice" in agon.error(*match)


@pytest.mark.parametrize("game", ["battlesnake", "snake"])
def test_a_dump_in_capitals_is_the_same_position(agon, game):
    agon("match", game, "--set", "max_ticks=5", "--record", "m.agr")
    dump = agon("replay", "dump", "m.agr").stdout
    capitals = re.sub(r'"\w+":', lambda key: key[0].upper(), dump)
    agon.write("line.json", capitals.splitlines()[2])
    assert states(agon, "line.json") == states(agon, "m.agr")[2:3]
    agon.write("clean.jsonl", dump)
    agon.write("capitals.jsonl", capitals)
    match = ["match", game, "--set", "max_ticks=5", "--seed", 1, "--from"]
    assert agon.json(*match, "capitals.jsonl:2") == agon.json(*match, "clean.jsonl:2")
    assert "one of its lines" in agon.error("replay", "dump", "capitals.jsonl")


@pytest.mark.parametrize("name", ["state", "State", '"state":'])
def test_a_snakes_name_does_not_make_its_log_a_position(agon, name):
    agon("match", "battlesnake", "-b", "mine=random", "-b", "random", "--record", "m.agr")
    agon("replay", "export", "m.agr", "-o", "m.jsonl")
    log = (agon.folder / "m.jsonl").read_text()
    assert '"mine"' in log
    agon.write("named.jsonl", log.replace('"mine"', json.dumps(name)))
    assert states(agon, "named.jsonl") == states(agon, "m.jsonl")
    agon("match", "battlesnake", "--from", "named.jsonl:1")


def test_a_program_is_told_the_games_own_turn(agon):
    agon.write("p.json", json.dumps(request_body(snake("ash", (1, 1), (1, 2)), turn=12)))
    agon.write("bot.sh", """while read -r line; do case $line in
        *'"start"'*) echo '{}';;
        *'"turn"'*) echo "$line" >> heard; echo '{"action":"left"}';;
        esac; done""")
    agon("match", "battlesnake", "--from", "p.json", "-b", "cmd:sh bot.sh", "--move-ms", 20000)
    assert [(line["tick"], line["turn"]) for line in read_lines(agon.folder / "heard")] == [
        (0, 12), (1, 13)]


@pytest.mark.parametrize("preset, seats, ruleset, map_name", [
    ("standard", 4, "standard", "standard"), ("duels", 2, "standard", "standard"),
    ("royale", 4, "standard", "royale"), ("constrictor", 4, "constrictor", "empty")])
def test_a_preset_gives_a_ladders_seats_and_settings(agon, preset, seats, ruleset, map_name):
    agon("match", "battlesnake", "--set", "width=9", "--preset", preset, "--record", "m.agr")
    header = json.loads((agon.folder / "m.agr").read_text().splitlines()[1])
    settings = header["settings"]
    assert (len(header["seats"]), settings["ruleset"], settings["map"], settings["width"]) == (
        seats, ruleset, map_name, 9)


def test_a_tournament_file_takes_a_preset_and_its_baseline_notices_the_map(agon):
    bots = '[[bots]]\nspec = "random"\n' * 4
    agon.write("t.toml", f'game = "battlesnake"\npreset = "standard"\nseeds = 2\n{bots}')
    agon("check", "t.toml", "--update")
    agon.write("t.toml", f'game = "battlesnake"\npreset = "royale"\nseeds = 2\n{bots}')
    assert "settings.map" in agon.error("check", "t.toml")
    agon.write("c.toml", 'game = "battlesnake"\nseats = 4\nseeds = 5\n'
               f'[settings]\nmap = "hz_castle_wall"\n{bots}')
    agon("check", "c.toml", "--update")
    agon("check", "c.toml")
    assert any("blocked_points" in agon.lines("baseline", "c.toml", match)[-1]["state"]
               for match in range(0, 20, 4))
    assert "no presets" in agon.error("match", "snake", "--preset", "royale")
    assert "royale" in agon.error("match", "battlesnake", "--preset", "royal")


@needs_shared
@pytest.mark.parametrize("ruleset", RULESETS)
def test_an_official_log_is_a_replay(agon, ruleset):
    _, *turns, _ = read_lines(official_log(ruleset))
    assert len(states(agon, official_log(ruleset))) == len(turns)
    agon("replay", "verify", official_log(ruleset))


@needs_shared
def test_positions_as_people_save_them_keep_their_game(agon):
    def play(name):
        return play_from(agon, Path(os.environ["AGON_SHARED"], "battlesnake/cases", name))
    assert len(play("royale-map.json")[0][1]["hazards"]) in (13, 14)
    walled = play("wall-food.json")[0][1]
    assert len(walled["food"]) == 6
    assert not any(item in walled["hazards"] for item in walled["food"])
    assert play("snail.json")[0][0]["hazards"] == [[4, 1]] * 3
    assert play("capitals.json")[0][0]["snakes"][1]["body"] == [[4, 4], [4, 5], [5, 5]]
    assert play("capitals-silent.json")[0][0]["food"] == [[0, 6]]
    assert [play("flat-settings.json")[1][key] for key in [
        "hazard_damage", "shrink_every", "food_chance", "minimum_food"]] == [30, 5, 40, 2]
    assert play("engine-frames.json")[0][0]["turn"] == 1
    assert play("list-of-requests.json")[0][0]["turn"] == 10
