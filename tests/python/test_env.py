import gc
import threading

import numpy as np
import pytest

from package import SHORT, any_actions, engine, flags
from support import GAMES

Env, Match = engine.Env, engine.Match
FIELDS = ["observation", "acting", "reward", "mask", "terminated", "truncated", "out",
          "cut_short", "seed"]


def play(env, steps, seed=0):
    """Yields each step of random play, after the reset."""
    random = np.random.default_rng(seed)
    step = env.reset()
    for _ in range(steps):
        step = env.step(any_actions(env, step.mask, random))
        yield step


def trace(env, steps):
    return [[getattr(step, name).tobytes() for name in FIELDS] for step in play(env, steps)]


@pytest.mark.parametrize("game", GAMES)
def test_an_episode_is_the_match_of_its_replay(agon, game):
    env = Env(game, 9, **SHORT[game])
    random = np.random.default_rng(1)
    step = env.reset()
    states, paid = [env.state(2)], np.zeros(env.seats)
    while not (step.terminated[2] or step.truncated[2]):
        step = env.step(any_actions(env, step.mask, random))
        states.append(env.state(2))
        paid += step.reward[2]
    assert step.out[2].all() and not step.acting[2].any()
    env.save_replay(2, agon.folder / "a.agr")
    agon("replay", "verify", "a.agr")
    assert [line["state"] for line in agon.lines("replay", "dump", "a.agr")] == states
    assert Match(game, **SHORT[game], seed=int(step.seed[2])).state() == states[0]

    ranks = np.array(Match(game, **SHORT[game], state=states[-1]).ranks)
    teams = np.arange(env.seats) % SHORT[game]["settings"].get("teams", env.seats)
    leads = [np.sign(ranks[teams != teams[seat]] - ranks[seat]).mean() for seat in range(env.seats)]
    assert paid == pytest.approx(leads)

    env.step(any_actions(env, step.mask, random))
    env.save_replay(2, agon.folder / "b.agr", previous=True)
    assert (agon.folder / "b.agr").read_text() == (agon.folder / "a.agr").read_text()
    env.save_replay(2, agon.folder / "going.agr")
    agon("replay", "verify", "going.agr")
    with pytest.raises(ValueError, match="a.agr"):
        env.save_replay(2, agon.folder / "a.agr")


@pytest.mark.parametrize("game", GAMES)
def test_the_count_of_threads_changes_nothing(game):
    bots = [None, "random", None, None][:SHORT[game]["seats"]]
    for options in ({}, {"bots": bots, "autoreset": "same-step"}):
        traces = [trace(Env(game, 13, **SHORT[game], threads=threads, **options), 90)
                  for threads in (1, 3)]
        assert traces[0] == traces[1]


@pytest.mark.parametrize("seats, settings, options", [
    (4, {}, {}), (2, {"max_ticks": 9}, {"autoreset": "same-step", "threads": 2}),
    (1, {"height": 7}, {}), (16, {"map": "royale", "shrink_every": 2}, {"reward": "score"}),
    (3, {"ruleset": "constrictor"}, {"autoreset": "same-step"}), (4, {"map": "hz_castle_wall"}, {}),
    (4, {"map": "hz_rings", "food_chance": 101}, {})])
def test_the_lanes_of_a_batch_change_nothing(seats, settings, options):
    """Listing the seats as agents makes an Env keep whole states."""
    results = []
    for bots in ([], [None] * seats):
        env = Env("battlesnake", 37, seats, settings=settings, bots=bots, **options)
        steps = trace(env, 70)
        step = env.reset(only=np.arange(37) % 3 == 0)
        finals = np.ravel(step.final_observation).tolist()
        results.append([steps, step.observation.tobytes(), finals, list(map(env.state, range(37)))])
    assert results[0] == results[1]


@pytest.mark.parametrize("game", GAMES)
def test_each_observation_and_mask_is_that_of_its_state(game):
    env = Env(game, 2, **SHORT[game])
    for step in play(env, 70):
        match = Match(game, **SHORT[game], state=env.state(1))
        assert match.acting == list(np.flatnonzero(step.acting[1]))
        for seat in range(env.seats):
            assert (step.mask[1, seat] == match.mask(seat)).all()
            shown = step.acting[1, seat] or match.over
            assert (step.observation[1, seat] == match.observation(seat) * shown).all()


def test_the_three_modes_of_reset_play_the_same_matches():
    def episodes(mode):
        env = Env("battlesnake", 2, autoreset=mode, settings={"max_ticks": 4})
        step, seen = env.reset(), []
        while len(seen) < 4:
            seed = int(step.seed[0])
            step = env.step(step.mask.argmax(-1))
            if not (step.terminated[0] or step.truncated[0]):
                continue
            last = step.final_observation if mode == "same-step" else step.observation
            seen.append((seed, last[0].tobytes(), step.reward[0].tolist(), step.truncated[0]))
            assert step.acting[0].all() == (mode == "same-step")
            if mode == "disabled":
                ended = env.state(0)
                assert not env.step(step.mask.argmax(-1)).reward[0].any()
                assert env.state(0) == ended and (step.terminated[0] or step.truncated[0])
                other = env.state(1)
                env.reset(only=np.array([True, False]))
                assert env.state(1) == other
            elif mode == "next-step":
                env.step(np.where(step.acting, step.mask.argmax(-1), 99))
            assert env.state(0)["turn"] == 0
        return seen

    assert episodes("next-step") == episodes("same-step") == episodes("disabled")
    assert len({seed for seed, *_ in episodes("next-step")}) == 4


def test_a_seed_repeats_its_matches_and_a_plain_reset_goes_on():
    env = Env("battlesnake", 4, seed=5)
    first = env.reset().seed.copy()
    assert len({*first, *env.reset().seed}) == 8
    assert (env.reset(5).seed == first).all()


@pytest.mark.parametrize("game, options, actions, truncated", [
    ("battlesnake", {"settings": {"max_ticks": 1}}, [0, 0], True),
    ("battlesnake", {"seats": 1, "settings": {"max_ticks": 1, "width": 3, "height": 3}}, [2], None),
    ("burger", {"settings": {"max_ticks": 1}}, [[0, 0, 0]], True),
    ("burger", {"settings": {"max_ticks": 1}}, [[0, 0, 1]], False),
    ("burger", {"settings": {"level_ticks": 1}}, [[0, 0, 0]], False),
])
def test_only_a_match_that_max_ticks_ends_is_truncated(game, options, actions, truncated):
    env = Env(game, 20, **options)
    env.reset()
    step = env.step([actions] * 20)
    if truncated is None:
        truncated = [bool(env.state(index)["snakes"][0]["body"]) for index in range(20)]
        assert 0 < sum(truncated) < 20
    assert (step.truncated == truncated).all() and (step.terminated != step.truncated).all()


def test_a_snake_is_paid_when_it_goes_out():
    env = Env("battlesnake", 16, 4)
    was_out = np.zeros((16, 4), bool)
    for step in play(env, 100):
        assert not step.reward[was_out | ~step.out].any()
        alone = (step.out & ~was_out) & (step.out.sum(1) == 1)[:, None]
        assert (step.reward[alone] == -1).all()
        assert (step.acting == ~step.out).all()
        was_out = step.out.copy()


def test_score_rewards_add_up_to_the_score():
    env = Env("snake", 8, **SHORT["snake"], reward="score")
    paid = sum(step.reward.copy() for step in play(env, 60))
    scores = [[snake["score"] for snake in env.state(index)["snakes"]] for index in range(8)]
    assert paid.tolist() == scores and paid.any()


@pytest.mark.parametrize("game, bot", [("battlesnake", "greedy"), ("snake", "mcts:playouts=8"),
                                       ("burger", "walker"), ("trek", "gunner")])
def test_bots_in_seats_play_as_in_a_match(agon, game, bot):
    bots = [bot] * SHORT[game]["seats"]
    env = Env(game, 2, **SHORT[game], bots=bots)
    seed = env.reset().seed[1]
    agon("match", game, *(f"-b{bot}" for bot in bots), *flags(game), "--seed", seed, "--record",
         "a.agr")
    assert agon.lines("replay", "dump", "a.agr")[-1]["state"] == env.state(1)


def test_an_agent_among_bots_acts_in_every_step_of_its_episode():
    env = Env("battlesnake", 8, bots=["greedy", None, "greedy"])
    ends = 0
    for step in play(env, 80):
        ended = step.terminated | step.truncated
        assert (step.acting == ~ended[:, None] * [False, True, False]).all()
        ends += ended.sum()
    assert ends > 4


def test_arrays_are_shared_and_outlive_their_env():
    env = Env("battlesnake", 64)
    observation = env.reset().observation
    assert env.step(np.zeros((64, 2), np.uint8)).observation is observation
    kept = observation.copy()
    del env
    gc.collect()
    Env("battlesnake", 64, seed=2).reset()
    assert (observation == kept).all()
    with pytest.raises(ValueError, match="read-only"):
        observation[0] = 0


def test_actions_may_be_any_whole_numbers_in_any_layout():
    actions = np.arange(12).reshape(6, 2) % 4
    results = set()
    for given in (actions, actions.astype(np.uint8), actions.astype(">u2"), actions.tolist(),
                  np.asfortranarray(actions.astype(np.uint8)), actions.astype(np.int8)):
        env = Env("battlesnake", 6)
        env.reset()
        results.add(env.step(given).observation.tobytes())
    assert len(results) == 1


@pytest.mark.parametrize("actions, error, message", [
    (np.zeros((2, 3), int), ValueError, r"shape \[2, 3\], but must have \[3, 2\]"),
    (np.zeros(6, int), ValueError, "shape"),
    (np.zeros((3, 2)), TypeError, "float64"),
    (None, TypeError, "whole numbers"),
    ([["up", "up"]] * 3, TypeError, "action_names"),
    ([[0, 0], [0, 0], [0, 4]], ValueError, "seat 1 in env 2 is 4, but must be 0 to 3"),
    ([[0, 0], [256, 0], [0, 0]], ValueError, "is 256"),
    ([[0, -1], [0, 0], [0, 0]], ValueError, "is -1"),
    (np.full((3, 2), 255, np.uint8), ValueError, "is 255"),
])
def test_wrong_actions_are_refused_and_change_nothing(actions, error, message):
    env = Env("battlesnake", 3)
    env.reset()
    before = [env.state(index) for index in range(3)]
    with pytest.raises(error, match=message):
        env.step(actions)
    assert [env.state(index) for index in range(3)] == before


@pytest.mark.parametrize("options, message", [
    ({"game": "batlesnake"}, "battlesnake"),
    ({"envs": 0}, "envs is 0"),
    ({"envs": 10**9}, "1 to 1048576"),
    ({"seats": 99}, "1 to 16 seats"),
    ({"threads": 0}, "threads is 0"),
    ({"seed": -1}, "the seed"),
    ({"settings": {"widht": 5}}, "width"),
    ({"settings": {"width": 99}}, "25"),
    ({"observation": "plane"}, "planes"),
    ({"autoreset": "never"}, "same-step"),
    ({"bots": [None, "greddy"]}, "greedy"),
    ({"bots": [None], "seats": 2}, "2 seats"),
    ({"seats": 1, "reward": "rank"}, "needs an opponent"),
])
def test_wrong_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        Env(**{"game": "battlesnake", **options})


def test_calls_out_of_order_are_refused(tmp_path):
    env = Env("trek", 2, replays=False)
    for call in (lambda: env.step(np.zeros((2, 2, 7), int)), lambda: env.state(0),
                 lambda: env.reset(only=[True, False])):
        with pytest.raises(ValueError, match=r"reset\(\) first"):
            call()
    env.reset()
    with pytest.raises(ValueError, match="no env 2"):
        env.state(2)
    with pytest.raises(ValueError, match="the speed of seat 0 in env 0 is 10"):
        env.step(np.full((2, 2, 7), [0, 10, 0, 0, 0, 0, 0]))
    with pytest.raises(ValueError, match="replays=True"):
        env.save_replay(0, tmp_path / "a.agr")


def test_other_threads_run_during_a_call_but_cannot_use_the_same_env():
    env = Env("battlesnake", 4, bots=["greedy", "greedy"])
    env.reset()
    refused = threading.Event()

    def reset_until_refused():
        while not refused.is_set():
            try:
                env.reset()
            except RuntimeError:
                refused.set()

    threads = [threading.Thread(target=reset_until_refused) for _ in range(2)]
    for thread in threads:
        thread.start()
    was_refused = refused.wait(60)
    refused.set()
    for thread in threads:
        thread.join()
    assert was_refused


def test_only_an_agent_that_is_still_in_the_match_is_cut_short():
    env = Env("battlesnake", 64, 3, observation="none", settings={"max_ticks": 2},
              autoreset="disabled")
    env.reset()
    for _ in range(2):
        step = env.step(np.zeros((64, 3), np.uint8))
    alive = [[snake["body"] != [] for snake in env.state(i)["snakes"]] for i in range(64)]
    assert (step.cut_short == np.array(alive) & step.truncated[:, None]).all()
    assert step.cut_short.any() and not step.cut_short[step.truncated].all()
    assert not env.reset().cut_short.any()
