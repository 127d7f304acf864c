import importlib
import sys

import numpy as np
import pytest

from package import SHORT, engine, flags
from support import GAMES, ROOT

Run, Match, rate = engine.Run, engine.Match, engine.rate
checksum_policy = importlib.import_module("checksum_policy")


def first_safe(_, mask):
    return mask.argmax(-1)


@pytest.mark.parametrize("game, observation", [
    ("battlesnake", "window"), ("battlesnake", "planes"), ("snake", "window"), ("snake", "planes"),
    ("burger", "features"), ("burger", "planes"), ("trek", "features")])
def test_a_policy_plays_the_same_run_in_a_batch_and_as_a_program(agon, game, observation):
    bots = [f"bot{number}=random" for number in range(SHORT[game]["seats"] - 1)]
    run = rate(game, {"mine": checksum_policy.policy_for(game)}, bots, agon.folder / "a.db",
               **SHORT[game], seeds=2, seed=4, opening_ticks=2, observation=observation, envs=3)
    program = f"mine=cmd:{sys.executable} {checksum_policy.__file__} {game} {observation}"
    played = agon.json("tournament", game, "-b", program, *(f"-b{bot}" for bot in bots),
                       "--seats", SHORT[game]["seats"], *flags(game), "--seeds", 2, "--seed", 4,
                       "--opening-ticks", 2, "--jobs", 1, "-o", "b.db")
    assert run.summary()["digest"] == played["digest"]
    assert run.standings() == played["standings"]
    assert run.results() == Run(agon.folder / "b.db").results()


def test_a_rated_run_is_an_ordinary_one(agon):
    policies = {"first": first_safe, "last": lambda _, mask: 3 - mask[:, ::-1].argmax(-1)}
    run = rate("battlesnake", policies, ["greedy", "random"], agon.folder / "a.db", seeds=3,
               settings={"max_ticks": 40}, envs=5, threads=2)
    assert run.bots == ["first", "last", "greedy", "random"]
    assert run.summary()["matches"] == run.summary()["scheduled"] == 36
    agon("replay", "verify", "a.db")
    agon("report", "a.db", "-o", "a.html")
    assert "agon.rate" in agon.error("resume", "a.db", "--seeds", 4)
    with pytest.raises(ValueError, match="a.db"):
        rate("battlesnake", first_safe, ["random"], agon.folder / "a.db")


def test_a_policy_that_fails_keeps_the_finished_matches_and_no_empty_run(agon):
    with pytest.raises(ValueError, match=r"float64 of shape \[\d+, 4\], but"):
        rate("battlesnake", lambda _, mask: mask * 1.0, ["random"], agon.folder / "a.db")
    with pytest.raises(ValueError, match="only built-in"):
        rate("battlesnake", first_safe, ["cmd:true"], agon.folder / "a.db")
    assert agon.files() == []

    calls = iter(range(30))

    def tiring(observation, mask):
        if next(calls, None) is None:
            raise KeyboardInterrupt
        return first_safe(observation, mask)

    with pytest.raises(KeyboardInterrupt):
        rate("battlesnake", tiring, ["random"], agon.folder / "a.db", settings={"max_ticks": 4},
             envs=2)
    assert 10 <= Run(agon.folder / "a.db").summary()["matches"] < 100
    agon("replay", "verify", "a.db")


@pytest.mark.parametrize("game", GAMES)
def test_samples_are_the_choices_of_every_match(agon, game):
    seats = SHORT[game]["seats"]
    agon("tournament", game, *(f"-bbot{number}=random" for number in range(seats)), "--seats",
         seats, *flags(game), "--seeds", 1, "--opening-ticks", 2, "-o", "a.db")
    run = Run(agon.folder / "a.db")
    batches = list(run.samples(batch=37))
    assert all(len(batch) == 37 for batch in batches[:-1])
    rows = iter([(batch, row) for batch in batches for row in range(len(batch))])
    results = {(result["match"], result["seat"]): result for result in run.results()}
    for number in range(seats):
        lines = agon.lines("replay", "dump", f"a.db:{number}")
        for tick, (before, after) in enumerate(zip(lines, lines[1:])):
            match = Match(game, **SHORT[game], state=before["state"])
            actions = [None] * seats
            for seat in match.acting:
                batch, row = next(rows)
                result = results[number, seat]
                assert (batch.match[row], batch.tick[row], batch.seat[row]) == (number, tick, seat)
                assert (run.bots[batch.bot[row]], batch.rank[row], batch.score[row]) == (
                    result["bot"], result["rank"], result["score"])
                assert (batch.observation[row] == match.observation(seat)).all()
                assert (batch.mask[row] == match.mask(seat)).all()
                actions[seat] = batch.action[row].tolist()
            match.step(actions)
            assert match.state() == after["state"]
    assert next(rows, None) is None


def test_samples_of_one_bot_have_its_outcomes_and_stop_at_a_forfeit(agon):
    agon.write("quit.sh", "read a; echo {}; read a; echo '{\"action\":\"up\"}'; read a\n")
    agon("tournament", "battlesnake", "-b", "quit=cmd:sh quit.sh", "-b", "greedy", "--seeds", 2,
         "-o", "a.db")
    run = Run(agon.folder / "a.db")
    (quitter,), (greedy,) = run.samples(bots=["quit"]), run.samples("planes", bots=["greedy"])
    assert quitter.tick.tolist() == [0] * 4 and (quitter.outcome == -1).all()
    assert greedy.tick.tolist() == [0, 1] * 4 and (greedy.outcome == 1).all()
    assert greedy.observation.shape == (8, 10, 11, 11) and greedy.action.dtype == np.uint8
    with pytest.raises(ValueError, match="greedy"):
        run.samples(bots=["gredy"])


def test_a_file_that_is_no_run_is_refused(tmp_path):
    for path in (tmp_path / "missing.db", ROOT / "README.md"):
        with pytest.raises(ValueError, match=path.name):
            Run(path)
