"""Holds observations and masks to plain models that are built from a bot's view."""

import numpy as np
import pytest

from package import SHORT, any_actions, engine

Match = engine.Match
MOVES = [(0, 1), (0, -1), (-1, 0), (1, 0)]


def positions(game, options, seeds=3):
    """Yields a match, a seat that is acting in it and that seat's view, through random play."""
    random = np.random.default_rng(0)
    for seed in range(seeds):
        match = Match(game, **options, seed=seed)
        while not match.over:
            if match.acting:
                seat = random.choice(match.acting)
                yield match, seat, match.view(seat)
            masks = np.array([match.mask(seat) for seat in range(match.seats)])
            match.step(any_actions(match, masks, random))


def battlesnake_window(view, seat, settings):
    size = settings["width"], settings["height"]
    me = view["snakes"][seat]
    kinds = {tuple(cell): 2 for cell in view["food"]}
    for snake in view["snakes"]:
        if body := [tuple(cell) for cell in snake["body"]]:
            kinds.update({cell: 4 if snake is me else 1 for cell in body})
            if body[-1] != body[-2] and "constrictor" not in settings["ruleset"]:
                kinds[body[-1]] = 5 if snake is me else 6
            if snake is not me:
                kinds[body[0]] = 11 + np.clip(len(body) - len(me["body"]), -4, 4)
    window = np.full((11, 11), 3)
    for y, x in np.ndindex(11, 11):
        cell = me["body"][0][0] + x - 5, me["body"][0][1] + y - 5
        if "wrapped" in settings["ruleset"]:
            cell = cell[0] % size[0], cell[1] % size[1]
        if 0 <= cell[0] < size[0] and 0 <= cell[1] < size[1]:
            window[y, x] = kinds.get(cell, 0) + 16 * min(view["hazards"].count(list(cell)), 15)
    window[5, 5] = me["health"] + 128 * (me["body"][0] in view["hazards"])
    return window


def battlesnake_planes(view, seat, settings):
    planes = np.zeros((10, settings["height"], settings["width"]), int)
    me = view["snakes"][seat]
    planes[0], planes[5] = 255, 2 * me["health"]
    for x, y in view["food"]:
        planes[1, y, x] = 255
    for x, y in view["hazards"]:
        planes[2, y, x] += 17
    for snake in (snake for snake in view["snakes"] if snake["body"]):
        for turns, (x, y) in enumerate(reversed(snake["body"]), 1):
            planes[4 if snake is me else 8, y, x] = 4 * turns
        planes[3 if snake is me else 6 if len(snake["body"]) < len(me["body"]) else 7, y, x] = 255
        planes[9, y, x] = 0 if snake is me else 2 * snake["health"]
    return planes.clip(0, 255)


@pytest.mark.parametrize("seats, settings", [
    (4, {}), (4, {"map": "royale", "shrink_every": 3}), (2, {"width": 3, "height": 4}),
    (8, {"width": 25, "height": 25, "max_ticks": 30}), (3, {"ruleset": "constrictor"}),
    (3, {"ruleset": "wrapped", "width": 7, "height": 9}), (2, {"map": "snail_mode"})])
def test_battlesnake(seats, settings):
    options = {"seats": seats, "settings": {"max_ticks": 50, "food_chance": 50, **settings}}
    for match, seat, view in positions("battlesnake", options):
        window = match.observation(seat, "window")
        assert (window == battlesnake_window(view, seat, match.settings)).all()
        assert (match.observation(seat, "planes") ==
                battlesnake_planes(view, seat, match.settings)).all()
        safe = [window[5 + y, 5 + x] % 16 in (0, 2, 5, 6) for x, y in MOVES]
        if "map" not in settings:
            assert match.mask(seat).tolist() == (safe if any(safe) else [True] * 4)


@pytest.mark.parametrize("size", [(14, 12), (13, 15), (128, 12)])
def test_snake(size):
    options = {"seats": 4, "settings": {**SHORT["snake"]["settings"], "width": size[0],
                                        "height": size[1]}}
    for match, seat, view in positions("snake", options):
        me = view["snakes"][seat]
        board = np.zeros(size[::-1], int)
        cells = [(cell, 11) for cell in view["remains"]] + [(cell, 12) for cell in view["walls"]]
        cells += [(fruit["cell"], fruit["value"] or 10) for fruit in view["fruit"]]
        for snake in view["snakes"]:
            cells += [(cell, 13 if snake is me else 14 + (cell == snake["body"][0]))
                      for cell in snake["body"]]
        for (x, y), kind in cells:
            board[y, x] = kind
        middle = np.array(size) // 2
        board = np.roll(board, middle - me["body"][0], (1, 0))

        planes = match.observation(seat, "planes")
        assert (planes[0] == 25 * np.select([board <= 10, board == 11], [board, 1])).all()
        assert ((planes[1:] > 0) == [board == 12, board == 13, board >= 14, board == 15]).all()
        assert planes[2, middle[1], middle[0]] == 4 * (len(me["body"]) + me["grow"])

        for y, x in np.argwhere((board > 0) & (board <= 10)):
            near = tuple(np.clip((x, y), middle - 5, middle + 5)[::-1])
            board[near] = board[near] or 16
        window = board[middle[1] - 5:middle[1] + 6, middle[0] - 5:middle[0] + 6]
        window[5, 5] = 17 + ["left", "up", "right", "down"].index(me["direction"])
        assert (match.observation(seat, "window") == window).all()


def test_a_lone_snake_survives_just_the_moves_in_its_mask():
    options = {"seats": 1, "settings": {"width": 12, "height": 12, "walls": "box", "fruits": 16,
                                        "max_ticks": 100}}
    for match, _, view in positions("snake", options):
        deaths = []
        for action in match.action_names:
            after = match.copy()
            after.step([action])
            deaths.append(after.view(0)["snakes"][0]["deaths"] > view["snakes"][0]["deaths"])
        assert match.mask(0).tolist() == [all(deaths) or not dies for dies in deaths]


def test_burger():
    for match, seat, view in positions("burger", {"seats": 2, "settings": {"max_ticks": 240}}, 1):
        is_chef = seat == view["chef_seat"]
        own = np.array((view["chef"] if is_chef else view["enemies"][0])["at"])
        rows = match.observation(seat, "features")
        assert np.abs(rows).max() <= 1 and rows[2, 2] == is_chef
        assert (rows[0, :2] * 1024 == own).all()
        for row, enemy in zip(rows[4:], view["enemies"]):
            assert row[2] == (enemy["state"] == "active")
            assert not row[2] or (row[:2] * 1024 + own == enemy["at"]).all()
        for row, piece in zip(rows[16:], view["slices"]):
            assert (row[:2] * 1024 + own == piece["at"]).all()
            assert row[2] * 4 == piece["pressed"].count(False)

        planes = match.observation(seat, "planes")
        assert ((planes[1] > 0) == [[tile in "H+" for tile in line]
                                    for line in view["level"]["grid"]]).all()
        weights = planes[3] / planes[3].sum()
        middle = [(weights * axis).sum() * 32 for axis in np.indices(weights.shape)[::-1]]
        assert middle == pytest.approx(view["chef"]["at"], abs=0.2)


def test_trek_lists_the_nearest_things_first():
    for match, seat, view in positions("trek", SHORT["trek"], 2):
        rows = match.observation(seat)
        assert np.abs(rows).max() <= 1 and rows[0, 5] == pytest.approx(view["me"]["fuel"] / 10000)
        for first, room, kind in [(2, 4, "enemies"), (6, 3, "allies"), (11, 8, "enemy_torpedoes"),
                                  (19, 5, "planets")]:
            places = np.array([thing["position"] for thing in view[kind]]).reshape(-1, 2)
            half = view["size"] // 2
            offsets = half - (half - places + view["me"]["position"]) % view["size"]
            offsets = offsets[np.argsort((offsets ** 2).sum(1), kind="stable")][:room]
            assert rows[first:first + room, 0].sum() == len(offsets)
            assert (rows[first:first + len(offsets), 1:3] == (offsets / 16384).clip(-1, 1)).all()


def test_trek_shows_nothing_of_a_ship_out_of_sight():
    options = {"settings": {"ship_sensors": 100, "planet_sensors": 0}}
    state = Match("trek", **options).state()
    before = Match("trek", **options, state=state)
    state["ships"][1].update(position=[7, 7], heading=9, hull=1000)
    after = Match("trek", **options, state=state)
    assert (after.observation(0) == before.observation(0)).all()
    assert (after.observation(1) != before.observation(1)).any()
