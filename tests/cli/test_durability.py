"""A run survives signals, a full disk and a second writer."""

import itertools
import os
import shutil
import signal
import sqlite3

import pytest

from support import ROOT, compile_library, wait_until

PAIR = ["battlesnake", "-b", "random", "-b", "random"]


def stored(agon, run="a.db"):
    return agon.json("standings", run)["matches"] if (agon.folder / run).exists() else 0


def slow_run(plugin):
    """Eight of its 24 matches sleep for a while."""
    return ["tournament", *PAIR, "-b", f"plugin:{plugin}#doze", "--seeds", 4,
            "--set", "max_ticks=2"]


@pytest.mark.parametrize("number, code", [
    (signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGHUP, 130), (signal.SIGKILL, -9)])
def test_a_signalled_run_resumes_to_the_unbroken_result(agon, plugin, number, code):
    # Under nohup the tests would pass on an ignored SIGHUP, which agon respects.
    process = agon.start(*slow_run(plugin), "--jobs", 1, "--out", "a.db", start_new_session=True,
                         preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
    seen = wait_until(lambda: stored(agon))
    os.killpg(process.pid, number)
    assert process.wait() == code
    assert seen <= stored(agon) < 24
    if code == 130:
        assert "resume a.db" in process.stderr.read()
    resumed = agon.json("resume", "a.db", "--jobs", 8)
    assert resumed["digest"] == agon.json(*slow_run(plugin), "--jobs", 8)["digest"]
    assert not any(row["faults"] for row in resumed["standings"])
    assert agon.json("replay", "verify", "a.db")["verified"] == 24


def test_a_second_writer_is_refused_while_readers_are_served(agon, plugin):
    agon.start(*slow_run(plugin), "--seeds", 9999, "--out", "a.db")
    wait_until(lambda: stored(agon))
    assert "another agon is writing a.db" in agon.error("resume", "a.db")
    assert agon.json("replay", "verify", "a.db")["verified"] > 0


def test_a_reader_that_holds_a_run_is_named_as_the_obstacle(agon):
    agon("tournament", *PAIR, "--seeds", 5, "--out", "a.db")
    reader = sqlite3.connect(agon.folder / "a.db")
    reader.executescript("BEGIN; SELECT * FROM matches")
    assert "another program is holding a.db" in agon.error("resume", "a.db", "--seeds", 6, code=3)
    reader.close()
    assert agon.json("resume", "a.db", "--seeds", 6)["matches"] == 12


def test_records_reach_the_disk_while_a_bot_hangs_at_start(agon):
    # It hangs only the first time that it sits in seat 1.
    agon.write("bot.sh", """while read -r line; do case $line in
        *'"start"'*'"seat":1'*) mkdir hung 2>/dev/null && sleep 999; echo '{}';;
        *'"start"'*) echo '{}';;
        *'"turn"'*) echo '{"action":"up"}';; esac; done""")
    process = agon.start("tournament", *PAIR, "-b", "cmd:sh bot.sh", "--seeds", 5, "--jobs", 2,
                         "--start-ms", 4000, "--out", "a.db")
    wait_until(lambda: stored(agon) == 29)
    assert process.poll() is None and process.wait() == 0
    assert stored(agon) == len(agon.lines("export", "a.db")) == 30
    assert agon.json("replay", "verify", "a.db")["verified"] == 30
    assert sum(row["faults"] for row in agon.json("standings", "a.db")["standings"]) == 1


def test_adding_seeds_gives_the_longer_run(agon):
    agon("tournament", *PAIR, "--seeds", 5, "--out", "a.db")
    longer = agon.json("tournament", *PAIR, "--seeds", 12)["digest"]
    assert agon.json("resume", "a.db", "--seeds", 12)["digest"] == longer
    assert agon.json("resume", "a.db")["digest"] == longer
    assert "already has 12 seeds" in agon.error("resume", "a.db", "--seeds", 3)


@pytest.mark.parametrize("changed", ["bots.so", "weights.txt"])
def test_resuming_after_a_bot_changed_is_refused(agon, plugin, changed):
    shutil.copy(plugin, agon.folder)
    agon.write("weights.txt", "1")
    agon.write("t.toml", """game = "battlesnake"
        seeds = 2
        bots = [{spec = "random"},
                {name = "mine", spec = "plugin:bots.so#circle", files = ["weights.txt"]}]""")
    agon("tournament", "t.toml", "--out", "a.db")
    before = (agon.folder / "a.db").read_bytes()
    with open(agon.folder / changed, "ab") as file:
        file.write(b"\0")
    assert "bot 'mine' has changed" in agon.error("resume", "a.db", "--seeds", 4)
    assert (agon.folder / "a.db").read_bytes() == before


def test_a_deleted_run_leaves_nothing_in_a_new_one_of_its_name(agon, plugin):
    process = agon.start(*slow_run(plugin), "--seeds", 9999, "--out", "a.db")
    wait_until(lambda: stored(agon))
    process.kill()
    process.wait()
    (agon.folder / "a.db").unlink()
    assert agon.json("tournament", "snake", "--seeds", 1, "--out", "a.db")["matches"] == 12
    agon("replay", "verify", "a.db")


def test_the_disk_can_fill_at_any_write(agon, plugin):
    shim = compile_library(ROOT / "tests/cli/plugins/full_disk.c", agon.folder / "full.so")
    run = ["tournament", *PAIR, "-b", f"plugin:{plugin}#invalid", "--seeds", 60]
    digest = agon.json(*run)["digest"]
    for writes in itertools.count(1):
        out = f"{writes}.db"
        environment = {**os.environ, "LD_PRELOAD": str(shim), "WRITES_UNTIL_FULL": str(writes)}
        done = agon(*run, "--out", out, env=environment, code=None)
        assert done.returncode in (0, 3), done.stderr
        if done.returncode == 3 and not (agon.folder / out).exists():
            assert not any(name.startswith(out) for name in agon.files())
            continue
        assert agon.json("resume", out)["digest"] == digest
        database = sqlite3.connect(agon.folder / out)
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        if done.returncode == 0:
            break
    assert writes > 20
