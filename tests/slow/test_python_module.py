"""A user's own game, built against the installed agon as a Python module."""

import os
import sys

from test_examples import Example

SCRIPT = """
import sys
import agon, reversi_game

def policy(planes, mask):
    return (mask * (1 + planes.sum((1, 2, 3), int)[:, None] * range(65) % 67)).argmax(-1)

if sys.argv[1:]:
    sys.exit(agon.run_bot(policy, game=reversi_game))

env = agon.Env(reversi_game, 8)
step = env.reset()
assert step.observation.shape == (8, 2, 2, 8, 8) and step.mask[0, 0].sum() == 4
assert agon.Env("battlesnake").reset().acting.all()
while not step.terminated[0]:
    step = env.step(step.mask.argmax(-1))
env.save_replay(0, "episode.agr")
match = agon.Match(reversi_game)
match.step(["d3", None])
assert match.scores == [4, 1]
run = agon.rate(reversi_game, policy, ["greedy"], "a.db", seeds=5, opening_ticks=3)
assert sum(map(len, run.samples())) == run.summary()["ticks"]
print(run.summary()["digest"])
"""


def test_reversi_gets_the_whole_package(prefix, tmp_path, monkeypatch):
    reversi = Example("reversi", prefix, tmp_path)
    reversi.run("cmake", "build", "-DPYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}")
    reversi.run("cmake", "--build", "build")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "build"), prepend=os.pathsep)
    (tmp_path / "use.py").write_text(SCRIPT)
    digest = reversi.run(sys.executable, "use.py").strip()
    reversi("replay", "verify", "episode.agr")
    played = reversi.json("tournament", "reversi", "-b", f"cmd:{sys.executable} use.py bot", "-b",
                          "greedy", "--seeds", 5, "--opening-ticks", 3, "-o", "b.db")
    assert played["digest"] == digest
