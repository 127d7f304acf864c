"""Trains a Battlesnake policy against `greedy` with PPO, and plays it as a bot. Needs PyTorch.

    python train.py train policy.pt
    agon sprt battlesnake --candidate 'cmd:python train.py play policy.pt' --baseline greedy
"""

import argparse
import time
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

import agon

ENVS, HORIZON, MINIBATCH = 512, 32, 1024
DISCOUNT, TRACE, CLIP, ENTROPY, LEARNING_RATE = 0.98, 0.9, 0.2, 0.01, 2e-3
MEAL = 0.05  # a reward for eating, since a win comes a long time after it

# A byte of the window becomes four flags: blocked, food, a head to avoid and a head to attack.
KINDS = torch.arange(256) % 16
FLAGS = torch.stack([(KINDS == 1) | (KINDS == 3) | (KINDS == 4) | (KINDS >= 7), KINDS == 2,
                     KINDS >= 11, (KINDS >= 7) & (KINDS < 11)], dim=1).float()
CENTRE = 60  # this byte is the snake's health


def make_net() -> Any:
    """Gives a score to each of the four moves, and then the value of the position."""
    return nn.Sequential(nn.Linear(121 * 4, 128), nn.ReLU(), nn.Linear(128, 64), nn.ReLU(),
                         nn.Linear(64, 5))


def judge(net: Any, window: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """The log of each move's probability, and the value."""
    window = window.flatten(1)
    inputs = nn.functional.embedding(window.int(), FLAGS)
    inputs[:, CENTRE] = window[:, CENTRE, None] % 128 / 100
    outputs = net(inputs.flatten(1))
    return outputs[:, :4].masked_fill(~mask, -1e9).log_softmax(1), outputs[:, 4]


def collect(net: Any, env: agon.Env, step: agon.Step) -> tuple[list[Tensor], list[float]]:
    """Plays HORIZON steps. Returns what `improve` needs, and the results of finished matches."""
    rows: list[tuple[Tensor, ...]] = []
    results = []
    actions = np.zeros((ENVS, 2), np.uint8)
    for _ in range(HORIZON + 1):
        # The Env overwrites its arrays at each step, and torch.tensor copies them.
        window, mask = torch.tensor(step.observation[:, 0]), torch.tensor(step.mask[:, 0])
        logs, value = judge(net, window, mask)
        if len(rows) == HORIZON:
            break
        move = torch.multinomial(logs.exp(), 1)
        actions[:, 0] = move[:, 0].numpy()
        step = env.step(actions)
        ended = step.terminated | step.truncated
        results += step.reward[ended, 0].tolist()
        reward = step.reward[:, 0] + MEAL * (~ended & (step.observation[:, 0, 5, 5] == 100))
        rows.append((window, mask, move, logs.gather(1, move)[:, 0], value,
                     torch.tensor(reward).float(), torch.tensor(~ended)))

    windows, masks, moves, old_logs, values, rewards, going = map(torch.stack, zip(*rows))
    advantages, advantage = torch.zeros_like(values), torch.zeros(ENVS)
    for tick in reversed(range(HORIZON)):
        later = DISCOUNT * going[tick] * (value + TRACE * advantage)
        advantage = advantages[tick] = rewards[tick] + later - values[tick]
        value = values[tick]
    batch = windows, masks, moves, old_logs, advantages, advantages + values
    return [column.flatten(0, 1) for column in batch], results


def improve(net: Any, optimizer: Any, batch: list[Tensor]) -> None:
    for rows in torch.randperm(ENVS * HORIZON).split(MINIBATCH):
        window, mask, move, old_log, advantage, target = (column[rows] for column in batch)
        logs, value = judge(net, window, mask)
        ratio = (logs.gather(1, move)[:, 0] - old_log).exp()
        advantage = (advantage - advantage.mean()) / (advantage.std() + 1e-8)
        gain = torch.min(ratio * advantage, ratio.clamp(1 - CLIP, 1 + CLIP) * advantage)
        entropy = -(logs.exp() * logs).sum(1)
        optimizer.zero_grad()
        ((value - target) ** 2 - gain - ENTROPY * entropy).mean().backward()
        nn.utils.clip_grad_norm_(net.parameters(), 0.5)
        optimizer.step()


def train(path: str, steps: int) -> None:
    net = make_net()
    optimizer = torch.optim.Adam(net.parameters())
    env = agon.Env("battlesnake", ENVS, bots=[None, "greedy"], autoreset="same-step", seed=1000)
    step, results = env.reset(), []
    rounds = max(steps // (ENVS * HORIZON), 1)
    for done in range(1, rounds + 1):
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - (done - 1) / rounds)
        with torch.no_grad():
            batch, finished = collect(net, env, step)
        improve(net, optimizer, batch)
        results += finished
        if done % 25 == 0:
            print(f"{done * ENVS * HORIZON:>11,} steps, {time.process_time():3.0f} s of CPU: "
                  f"{50 + 50 * np.mean(results):4.1f}% of the points against greedy", flush=True)
            results.clear()
    torch.save(net.state_dict(), path)


def play(path: str) -> None:
    net = make_net().requires_grad_(False)
    net.load_state_dict(torch.load(path))

    def policy(windows: NDArray[Any], masks: NDArray[Any]) -> Any:
        return judge(net, torch.tensor(windows), torch.tensor(masks))[0].argmax(1).numpy()

    agon.run_bot(policy, "window")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a Battlesnake policy, or play as a bot.")
    parser.add_argument("task", choices=["train", "play"])
    parser.add_argument("weights", help="the policy's file")
    parser.add_argument("--steps", type=int, default=10_000_000)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)  # so small a net gains little from more
    if arguments.task == "train":
        train(arguments.weights, arguments.steps)
    else:
        play(arguments.weights)
