"""What a program is charged for, and that nothing of it is left behind."""

import json
import os
import resource
import shutil
import signal
import subprocess
import time
import uuid
from pathlib import Path

import pytest

from programs import BOT, PYTHON, bot, logs, processes_with, seats, short
from support import ROOT, compile_library, wait_until


def faults(agon, *arguments):
    return [seat["fault"] for seat in agon.json("match", "battlesnake", *arguments)["seats"]]


def limit_descriptors(count):
    return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (count, count))


def on_one_core():
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])


@pytest.fixture
def marker():
    return f"left-behind-{uuid.uuid4().hex}"


def test_starting_has_a_limit_of_its_own(agon):
    assert faults(agon, *bot("slow_start", 700), "-b", "random", *short(), "--move-ms", 100,
                  "--bank-ms", 0, "--start-ms", 5000) == [None, None]


def test_slow_moves_draw_on_a_bank_that_each_match_refills(agon):
    limits = ["--move-ms", 30, "--bank-ms", 100, "--jobs", 1, "--seeds", 1]
    for ticks, fault in [(2, None), (12, "timeout")]:
        agon.json("tournament", "battlesnake", *bot("think", 60), *bot("plain"), *short(ticks),
                  *limits, "--out", f"{ticks}.db")
        assert [seat["fault"] for seat in seats(agon, f"{ticks}.db")] == [fault, None, None, fault]


def test_sleep_is_charged_in_every_seat(agon):
    assert faults(agon, *bot("doze", 300, name="a"), *bot("doze", 300, name="b"), *short(),
                  "--move-ms", 50, "--bank-ms", 0) == ["timeout", "timeout"]


def test_sleep_is_charged_beside_a_stopped_child(agon):
    script = f"sleep 600 & kill -STOP $!; exec {PYTHON} {BOT} doze 300"
    assert faults(agon, "-b", f"cmd:sh -c '{script}'", "-b", "random", *short(), "--move-ms", 50,
                  "--bank-ms", 0) == ["timeout", None]


@pytest.mark.parametrize("habit", ["threads", "children"])
@pytest.mark.parametrize("each_ms, fault", [(15, None), (90, "timeout")])
def test_the_cpu_time_of_threads_and_children_adds_up(agon, habit, each_ms, fault):
    assert faults(agon, *bot(habit, each_ms), "-b", "random", *short(), "--move-ms", 150,
                  "--bank-ms", 0) == [fault, None]


def test_thinking_out_of_turn_is_charged_to_the_thinker_alone(agon):
    match = agon.json("match", "battlesnake", *bot("ponder"), *bot("slow_start", 1000), *short(),
                      "--move-ms", 20, "--bank-ms", 0)
    assert [seat["fault"] for seat in match["seats"]] == ["timeout", None]
    assert "after its reply" in match["seats"][0]["detail"]


@pytest.mark.parametrize("habit", ["think", "doze"])
def test_waiting_for_a_core_is_not_charged(agon, habit):
    runs = [agon.json("tournament", "battlesnake", *bot(habit, 15, name="a"), *bot("think", 15),
                      "--seeds", 3, *short(3), "--move-ms", 30, "--bank-ms", 0, "--jobs", jobs,
                      preexec_fn=on_one_core) for jobs in (1, 6)]
    assert [row["faults"] for run in runs for row in run["standings"]] == [0] * 4
    assert runs[0]["digest"] == runs[1]["digest"]


def test_a_runner_that_is_stopped_charges_nobody(agon):
    run = agon.start("tournament", "battlesnake", *bot("doze", 10, name="a"), *bot("think", 2),
                     "--seeds", 2, *short(10), "--move-ms", 100, "--bank-ms", 0, "--jobs", 1,
                     "--out", "a.db", process_group=0)
    wait_until((agon.folder / "a.db").exists)
    while run.poll() is None:
        os.killpg(run.pid, signal.SIGSTOP)
        time.sleep(0.2)
        os.killpg(run.pid, signal.SIGCONT)
        time.sleep(0.1)
    assert [seat["fault"] for seat in seats(agon, "a.db")] == [None] * 8


def test_a_job_that_is_suspended_with_its_bots_charges_nobody(agon):
    run = agon.start("tournament", "battlesnake", *bot("think", 10, name="a"), *bot("think", 10),
                     "--seeds", 1, *short(10), "--move-ms", 100, "--bank-ms", 0, "--jobs", 1,
                     "--out", "a.db", start_new_session=True)
    wait_until((agon.folder / "a.db").exists)
    while run.poll() is None:
        subprocess.run(["pkill", "-STOP", "--session", str(run.pid)])
        time.sleep(0.15)
        os.killpg(run.pid, signal.SIGCONT)
        time.sleep(0.15)
        subprocess.run(["pkill", "-CONT", "--session", str(run.pid)])
        time.sleep(0.1)
    assert [seat["fault"] for seat in seats(agon, "a.db")] == [None] * 4


@pytest.mark.parametrize("habit, fault", [("hog", "memory"), ("hogs", "memory"), ("share", None)])
def test_memory_counts_children_too_and_shared_pages_once(agon, habit, fault):
    assert faults(agon, *bot(habit), *bot("plain"), *short(), "--memory-mb", 80,
                  "--move-ms", 20_000) == [fault, None]


@pytest.mark.parametrize("flags", [[], ["--fresh"]])
def test_nothing_is_left_after_a_run(agon, marker, flags):
    # The bot ignores the end of its input for the given seconds.
    agon.json("tournament", "battlesnake", *bot("family", marker, 0),
              *bot("family", marker, 600, name="b"), "--seeds", 1, *short(), *flags)
    assert processes_with(marker) == []


def test_nothing_piles_up_over_many_fresh_matches(agon, marker):
    agon.write("bot.sh", f"(exec -a {marker} sleep 600) &\n"
               "keeper=$(< /proc/$PPID/stat); set -- $keeper\n"
               "echo $(ls /proc/$4/fd | wc -l) $(wc -w < /proc/$4/task/$4/children) >&2\n"
               "read -r _; echo {}; read -r _; echo '{\"action\":\"up\"}'; read -r _\n")
    agon.json("tournament", "battlesnake", "-b", "a=cmd:bash bot.sh", "-b", "random", "--fresh",
              "--seeds", 25, *short(1), "--jobs", 1, "--out", "a.db")
    for match in (0, 25, 49):
        descriptors, children = map(int, logs(agon, f"a.db:{match}")["a"].split())
        assert descriptors <= 14 and children == 1
    assert processes_with(marker) == []


@pytest.mark.parametrize("flags", [[], ["--sandbox"]], ids=["plain", "sandbox"])
@pytest.mark.parametrize("target, number, code", [
    ("runner", signal.SIGKILL, -9), ("group", signal.SIGKILL, -9), ("worker", signal.SIGKILL, 3),
    ("runner", signal.SIGTERM, 130), ("group", signal.SIGINT, 130)])
def test_nothing_outlives_the_runner_however_it_ends(agon, marker, target, number, code, flags):
    run = agon.start("tournament", "battlesnake", *bot("family", marker, 0), *bot("doze", 1),
                     *flags, "--seeds", 100_000, *short(), "--jobs", 1, "--out", "a.db",
                     process_group=0)
    wait_until(lambda: agon("export", "a.db", code=None).stdout)
    # The runner, its worker, the keepers and the bot show it too, so this counts the descendants.
    wait_until(lambda: len(processes_with(f"{marker}\x00600")) == 3)
    children = Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()
    worker = next(int(pid) for pid in children if Path(f"/proc/{pid}/comm").read_text() == "agon\n")
    os.kill({"runner": run.pid, "group": -run.pid, "worker": worker}[target], number)
    assert run.wait() == code
    wait_until(lambda: not processes_with(marker))
    assert {seat["fault"] for seat in seats(agon, "a.db")} == {None}


def test_a_bots_children_end_with_a_keeper_that_is_killed(agon, marker):
    agon.write("bot.sh", "read -r _; echo {}; read -r _ || exit\n"
               f"(exec -a {marker} sleep 600) &\n"
               "echo $PPID > keeper.new; mv keeper.new keeper; wait\n")
    match = agon.start("match", "battlesnake", "-b", "cmd:bash bot.sh", "-b", "random", "--json",
                       "--move-ms", 600_000)
    wait_until(lambda: (agon.folder / "keeper").exists() and processes_with(marker))
    os.kill(int((agon.folder / "keeper").read_text()), signal.SIGKILL)
    wait_until(lambda: not processes_with(marker))
    assert json.loads(match.communicate()[0])["seats"][0]["fault"] == "crash"


def test_a_bot_inherits_only_its_three_streams(agon):
    agon.json("match", "battlesnake", *bot("plain"), *bot("descriptors"), *short(1),
              "--record", "a.agr")
    assert logs(agon, "a.agr")["descriptors"] == "0 1 2 3\n"  # 3 is its listing


def test_a_hundred_bots_play_with_few_descriptors(agon):
    agon.write("bot.sh", "while read -r line; do case $line in\n"
               "*'\"start\"'*) echo {};; *'\"turn\"'*) echo '{\"action\":\"up\"}';; esac; done\n")
    run = agon.json("tournament", "battlesnake", *["-b", "cmd:sh bot.sh"] * 100, "-b", "random",
                    "--gauntlet", "random", "--seeds", 3, *short(2), "--jobs", 2,
                    preexec_fn=limit_descriptors(64))
    assert run["matches"] == 600
    assert {row["faults"] for row in run["standings"]} == {0}


@pytest.mark.parametrize("flags", [["--seats", 16, "--set", "width=25", "--set", "height=25"],
                                   ["--jobs", 100]])
def test_a_shortage_of_descriptors_is_an_error_and_no_bots_fault(agon, flags):
    silent = ["-b", "cmd:sh -c 'read _; echo {}; cat >&2'"]
    message = agon.error("tournament", "battlesnake", *silent * 16,
                         *flags, "--move-ms", 60_000, "--out", "a.db", code=3,
                         preexec_fn=limit_descriptors(64))
    assert "Too many open files" in message
    assert seats(agon, "a.db") == []


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_a_jvm_that_makes_garbage_plays_within_the_default_limits(agon):
    match = agon.json("match", "battlesnake", "-b", f"cmd:java '{BOT.with_name('Circle.java')}'",
                      *bot("plain"), *short(40), "--sandbox")
    assert match["ticks"] == 40 and [seat["fault"] for seat in match["seats"]] == [None, None]


def test_a_move_that_ends_while_agon_is_set_aside_is_not_charged_to_the_next(agon):
    library = compile_library(ROOT / "tests/cli/plugins/late_runner.c", agon.folder / "late.so")
    match = agon.json("match", "battlesnake", *bot("think", 45), *short(10), "--move-ms", 60,
                      "--bank-ms", 0, env={**os.environ, "LD_PRELOAD": str(library)})
    assert match["seats"][0]["fault"] is None
