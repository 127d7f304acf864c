"""Forks of CodinGame's referees, in a real JVM."""

import subprocess
import zipfile

import pytest

from referees import HERE, bot, entered, faults, ranks, rare_seconds, sleepers

DUEL = entered(ids=bot(0, "by-id"), steady=bot(2, "once"))


@pytest.fixture(scope="session")
def classes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classes")
    subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-d", folder, *HERE.glob("*.java")],
                   check=True)
    return folder


@pytest.fixture
def fork(agon, classes):
    def make(habits):
        with zipfile.ZipFile(agon.folder / f"my {habits}.jar", "w") as jar:
            jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nMain-Class: Fork\n")
            for file in classes.rglob("*.class"):
                jar.write(file, file.relative_to(classes))
        return f"codingame:my {habits}.jar"
    return make


def play(agon, game, *options, out="run.db"):
    run = agon.json("tournament", game, *DUEL, "--seeds", 3, "-j", 1, "-o", out, *options)
    return run, agon.lines("export", out)


def test_a_warm_jvm_gives_the_results_of_a_new_one_for_each_game(agon, fork):
    game = fork("seed")
    warm, in_one = play(agon, game, "--set", "league=4")
    cold, in_many = play(agon, game, "--set", "warm=false", out="cold.db")
    assert warm["digest"] == cold["digest"] and warm["repeatable"]
    assert [len({match["data"]["jvm"] for match in run}) for run in (in_one, in_many)] == [1, 6]
    assert [run[0]["data"]["sooner"] for run in (in_one, in_many)] == [1, 0]
    assert in_one[0]["data"]["league"] == 4
    assert in_one[0]["seats"][1]["data"] == {"reply": 2, "turns": 3}
    assert agon.json("resume", "run.db", "--seeds", 4)["matches"] == 8


def test_each_probe_of_a_tuning_run_reaches_the_engine(agon, fork):
    agon("tune", fork("seed"), "--bot", bot("{n}", "once"), "--param", "n=50,0,99", "--games", 6,
         "--confirm-seeds", 0, "-j", 1, "-o", "run.db")
    seats = [seat for match in agon.lines("export", "run.db") for seat in match["seats"]]
    assert [seat["data"]["reply"] for seat in seats] == [seat["parameters"]["n"] for seat in seats]
    assert len({seat["data"]["reply"] for seat in seats}) > 2


@pytest.mark.parametrize("habits, ignored", [("data-exits", False), ("deaf", True)])
def test_how_a_fork_takes_its_seed_is_found_out(agon, fork, habits, ignored):
    run, matches = play(agon, fork(habits))
    assert run["seed_ignored"] == ignored
    assert all((match["data"]["seed"] != match["seed"]) == ignored for match in matches)


def test_a_crash_is_a_fault_even_with_the_best_score(agon, fork):
    match = agon.json("match", fork("seed"), *entered(a=bot("'a b'", "crashes"), b=bot(1, "once")))
    assert (ranks(match), faults(match)) == ([2, 1], ["crash", None])
    assert "status 7" in match["seats"][0]["detail"]
    assert match["seats"][0]["data"]["reply"] == "a b"


def test_what_a_bot_starts_is_gone_before_the_next_match(agon, fork):
    seconds = rare_seconds()
    agon.write("count.sh", f"""
        while read -r _; do grep -alsP '^sleep\\x00{seconds}' /proc/[0-9]*/cmdline | wc -l; done""")
    agon("tournament", fork("seed"), "--seeds", 2, "-j", 1, "-o", "run.db",
         *entered(counter="cmd:sh count.sh", parent=bot(1, "orphans", seconds)))
    first = [match["seats"][0] for match in agon.lines("export", "run.db")]
    assert [seat["score"] for seat in first if seat["bot"] == "counter"] == [0, 0]
    assert sleepers(seconds) == []


def test_a_league_that_cannot_be_set_is_refused(agon, fork):
    assert "league to 3" in agon.error("match", fork("seed-fixed"), *DUEL, "--set", "league=2")
    assert "no file" in agon.error("match", "codingame:missing.jar", *DUEL)
