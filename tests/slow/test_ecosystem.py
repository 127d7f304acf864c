"""The package as pip installs it, beside Gymnasium, Stable-Baselines3, pandas and PettingZoo.

conda-forge lacks PettingZoo. Put a copy of it in PYTHONPATH, or its tests are skipped.
"""

import importlib
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pandas
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from stable_baselines3 import PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.vec_env import VecMonitor

import agon as package
from agon.gymnasium import Env
from agon.sb3 import VecEnv

SHORT = {"max_ticks": 30}


def test_the_command_is_installed_and_its_runs_are_data_frames(tmp_path):
    subprocess.run([Path(sys.executable).with_name("agon"), "tournament", "snake", "--seeds", "2",
                    "--set", "max_ticks=50", "-o", tmp_path / "a.db"], check=True)
    run = package.Run(tmp_path / "a.db")
    matches = pandas.DataFrame(run.results()).groupby("bot").size()
    assert matches.to_dict() == dict(pandas.DataFrame(run.standings()).set_index("bot").matches)
    assert Path(package.__file__).with_name("py.typed").exists()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("game", package.games)
def test_gymnasium_accepts_each_game(game):
    check_env(gymnasium.make(f"agon/{game}-v0").unwrapped)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("game", ["battlesnake", "trek"])
def test_the_vector_env_behaves_as_gymnasiums_own(game, mode):
    """With one env, both play the same matches."""
    options = {"settings": SHORT, "seat": 1}
    ours = gymnasium.make_vec(f"agon/{game}-v0", 1, autoreset_mode=mode, **options)
    theirs = gymnasium.vector.SyncVectorEnv([lambda: Env(game, **options)], autoreset_mode=mode)
    assert ours.action_space == theirs.action_space
    assert ours.observation_space == theirs.observation_space
    assert (ours.reset(seed=3)[0] == theirs.reset(seed=3)[0]).all()
    ours.action_space.seed(1)
    ends = 0
    for _ in range(100):
        actions = ours.action_space.sample()
        (*own, own_info), (*other, other_info) = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(own, other)
        for key in ("action_mask", "_final_obs"):
            np.testing.assert_equal(own_info.get(key), other_info.get(key))
        np.testing.assert_equal(list(own_info.get("final_obs", [])),
                                list(other_info.get("final_obs", [])))
        ended = own[2] | own[3]
        ends += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            np.testing.assert_equal(*(each.reset(options={"reset_mask": ended})[0]
                                      for each in (ours, theirs)))
    assert ends >= 3


def test_a_vector_wrapper_counts_episodes():
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        gymnasium.make_vec("agon/battlesnake-v0", 32, opponents="greedy"))
    envs.reset(seed=1)
    for _ in range(15):
        envs.step(np.zeros(32, int))
    assert len(envs.return_queue) >= 32 and np.mean(envs.return_queue) < -0.9


@pytest.mark.parametrize("game, options", [
    ("battlesnake", {"seats": 4}), ("battlesnake", {"bots": [None, "greedy", None]}),
    ("snake", {"seats": 3}), ("burger", {"seats": 2}), ("trek", {})])
def test_pettingzoo_accepts_each_game(game, options):
    tests = pytest.importorskip("pettingzoo.test")
    interface = importlib.import_module("agon.pettingzoo")

    def make():
        return interface.ParallelEnv(game, settings=SHORT, **options)

    tests.parallel_api_test(make(), num_cycles=100)
    tests.parallel_seed_test(make)


def test_an_agent_that_dies_on_the_last_tick_is_not_truncated():
    pytest.importorskip("pettingzoo")
    interface = importlib.import_module("agon.pettingzoo")
    env = interface.ParallelEnv("battlesnake", seats=3, settings={"max_ticks": 2})
    _, infos = env.reset(seed=1)
    _, _, _, _, infos = env.step(dict.fromkeys(env.agents, 0))
    moves = {agent: int(info["action_mask"].argmax()) for agent, info in infos.items()}
    back = env.matches.action_names.index("down")
    _, _, terminated, truncated, _ = env.step({**moves, "seat_0": back})
    assert list(terminated.values()) == [True, False, False]
    assert list(truncated.values()) == [False, True, True]


def test_stable_baselines_learns_to_stay_alive():
    envs = VecMonitor(VecEnv("battlesnake", 64, seats=1, settings={"max_ticks": 50}))
    model = PPO("MlpPolicy", envs, n_steps=32, batch_size=256, n_epochs=4, learning_rate=1e-3,
                seed=1)
    before, _ = evaluate_policy(model, envs, 64, deterministic=False)
    after, _ = evaluate_policy(model.learn(60_000), envs, 64)
    assert before < 10 and after > 25


def test_stable_baselines_takes_a_single_env_too():
    model = PPO("MlpPolicy", Env("trek", settings=SHORT), n_steps=64).learn(64)
    assert len(model.ep_info_buffer) >= 2
