import copy

import pytest

from package import SHORT, engine, flags
from support import GAMES

Match = engine.Match


def recorded(agon, game, options):
    """The result of a match between `random` bots, and the lines of its dump."""
    result = agon.json("match", game, *["-brandom"] * options["seats"], *flags(game, options),
                       "--seed", 7, "--record", "a.agr")
    return result, agon.lines("replay", "dump", "a.agr")


def messages(match, seat):
    start = {"game": match.game, "seat": seat, "seats": match.seats, "seed": 3,
             "config": match.settings}
    return start, {"turn": match.state().get("turn", 0), "view": match.view(seat)}


@pytest.mark.parametrize("game", GAMES)
def test_a_match_has_the_states_of_the_command_line(agon, game):
    result, lines = recorded(agon, game, SHORT[game])
    match = Match(game, **SHORT[game], seed=7)
    for before, after in zip(lines, lines[1:]):
        twin = copy.deepcopy(match)
        match.step(after["actions"])
        assert match.state() == after["state"] and twin.state() == before["state"]
    assert match.over and match.acting == []
    assert list(zip(match.ranks, match.scores)) == [(seat["rank"], seat["score"])
                                                    for seat in result["seats"]]
    with pytest.raises(ValueError, match="is over"):
        match.step(lines[1]["actions"])


@pytest.mark.parametrize("game, settings", [
    ("battlesnake", {}), ("battlesnake", {"map": "royale", "shrink_every": 4}),
    ("battlesnake", {"ruleset": "wrapped_constrictor"}), ("battlesnake", {"map": "snail_mode"}),
    ("battlesnake", {"map": "hz_rivers_bridges"}), ("battlesnake", {"map": "sinkholes"}),
    ("snake", {}), ("snake", {"walls": "box"}), ("burger", {}), ("trek", {})])
def test_a_match_starts_from_any_view_that_a_bot_is_sent(agon, game, settings):
    options = {**SHORT[game], "settings": {**SHORT[game]["settings"], **settings}}
    match = Match(game, **options, seed=7)
    for line in recorded(agon, game, options)[1][1:]:
        for seat in match.acting[:1]:
            assumed = Match.from_view(*messages(match, seat))
            seen, real = assumed.view(seat), match.view(seat)
            # Unseen ships are left out, and with them what the lists of players say.
            for key in ["me", "allies", "enemies", "planets"] if game == "trek" else real:
                assert seen[key] == real[key]
            assumed.step(line["actions"])
        match.step(line["actions"])


def test_a_copy_keeps_the_luck_unless_it_is_drawn_anew():
    match = Match("battlesnake", settings={"food_chance": 101})

    def food(copy, **options):
        copy.step(["up", 0], **options)
        return str(copy.view(0)["food"])

    assert food(match.copy()) == food(match.copy())
    assert len({food(match.copy(seed)) for seed in range(8)}) > 4
    assert food(match.copy(), chance=False) == str(match.view(0)["food"])


def test_an_action_is_a_name_a_dict_or_numbers():
    states = []
    for action in ({"move": "left", "pepper": True}, [1, 1, 0], {"MOVE": "Left", "pepper": True}):
        match = Match("burger")
        match.step([action])
        states.append(match.state())
    assert states[0] == states[1] == states[2] and states[0]["peppers"] == 4
    assert match.action_names == [["none", "left", "up", "right", "down"], *[["false", "true"]] * 2]
    assert Match("battlesnake").action_names == ["up", "down", "left", "right"]


@pytest.mark.parametrize("game, actions, error, message", [
    ("battlesnake", ["up"], ValueError, "2 actions"),
    ("battlesnake", "up", ValueError, "2 actions"),
    ("battlesnake", ["up", "rihgt"], ValueError, "right"),
    ("battlesnake", ["up", None], ValueError, "seat 1 is acting"),
    ("battlesnake", ["up", 4], ValueError, "0 to 3"),
    ("battlesnake", ["up", 1.0], TypeError, "integer"),
    ("burger", [1], ValueError, "3 parts"),
    ("trek", [{}, {"speed": 10}], ValueError, "speed"),
])
def test_a_wrong_action_is_refused_and_changes_nothing(game, actions, error, message):
    match = Match(game)
    with pytest.raises(error, match=message):
        match.step(actions)
    assert match.state() == Match(game).state()


def test_a_wrong_seat_state_or_view_is_refused():
    match = Match("battlesnake")
    for call in (match.view, match.observation, match.mask):
        with pytest.raises(ValueError, match="no seat 2"):
            call(2)
    start, turn = messages(match, 0)
    turn["view"]["snakes"][0]["body"][0] = [99, 0]
    with pytest.raises(ValueError, match="99"):
        Match.from_view(start, turn)
    with pytest.raises(ValueError, match="no view"):
        Match.from_view(start, start)
    with pytest.raises(ValueError, match="seat count"):
        Match("battlesnake", 3, state=match.state())


def test_a_seed_gives_a_state_new_luck():
    state = Match("battlesnake").state()
    assert Match("battlesnake", state=state).state() == state
    assert len({Match("battlesnake", state=state, seed=seed).state()["luck"]
                for seed in range(3)}) == 3


@pytest.mark.parametrize("game", GAMES)
def test_a_match_takes_its_own_settings_back(game):
    assert Match(game, settings=Match(game).settings).settings == Match(game).settings


@pytest.mark.parametrize("mistake, message", [
    (lambda: Match("snake", seats="4"), "whole number"),
    (lambda: engine.Env("snake", envs=1e3), "whole number"),
    (lambda: Match("snake", settings=["width=20"]), "must be a dict"),
    (lambda: Match("snake").step({0: "up", 1: "up"}), "a list"),
    (lambda: Match.from_view({"game": "snake"}, {}), "whole message")])
def test_a_wrong_type_is_named(mistake, message):
    with pytest.raises((TypeError, ValueError), match=message):
        mistake()
