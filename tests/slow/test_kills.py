"""SIGKILL at any moment loses no match and counts none twice."""

import random
import time


def test_200_kills_all_resume_to_the_unbroken_digest(agon):
    run = ["tournament", "battlesnake", "-b", "random", "-b", "random", "--seeds", 100_000]
    began = time.monotonic()
    digest = agon.json(*run, "--out", "whole.db")["digest"]
    duration = time.monotonic() - began
    moments = random.Random(1)
    path = agon.folder / "a.db"
    kills = 0
    while kills < 200:
        command = ["resume", path] if path.exists() else [*run, "--out", path]
        process = agon.start(*command, "--jobs", moments.randint(1, 3))
        time.sleep(duration * moments.random() ** 2)
        process.kill()
        assert process.wait() in (0, -9), process.stderr.read()
        kills += process.returncode == -9
        if path.exists() and (process.returncode == 0 or kills % 4 == 0):
            assert agon.json("resume", path)["digest"] == digest
            assert agon.json("replay", "verify", path)["verified"] == 200_000
            path.unlink()
