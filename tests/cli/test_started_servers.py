"""Battlesnake servers that agon starts: `server:COMMAND`, and entrants that are servers."""

import json
import os
import shlex
import socket
import subprocess

import pytest

from programs import BOT, PYTHON, logs, processes_with, seats, short
from snake_server import SnakeServer
from support import wait_until

SERVER = BOT.with_name("server.py")
PATIENT = ["--move-ms", 60_000]


def server(habit, *arguments, name=None, script=SERVER):
    words = [PYTHON, "-SB", script, habit, *arguments]
    return ["-b", f"{name or habit}=server:{shlex.join(map(str, words))}"]


def play(agon, *arguments, ticks=6, **options):
    """The first seat's result and log."""
    seat = agon.json("match", "battlesnake", *arguments, *short(ticks), "--record", "m.agr",
                     "--show-private", **options)["seats"][0]
    return seat, logs(agon, "m.agr").get(seat["bot"], "")


def submit(agon, name, *arguments):
    agon.write(f"class/{name}/main.py", SERVER.read_text())
    agon.write(f"class/{name}/bot.toml", f'server = "python3 -SB main.py {" ".join(arguments)}"')


@pytest.mark.parametrize("flags, fewest, most", [([], 1, 2), (["--fresh"], 6, 6)])
def test_each_job_has_a_copy_which_logs_and_is_gone_at_the_end(agon, flags, fewest, most):
    marker = str(agon.folder / "marker")
    run = agon.json("tournament", "battlesnake", *server("plain", marker), *server("curt", marker),
                    *short(), "--seeds", 3, "--jobs", 2, "--out", "a.db", *PATIENT, *flags)
    assert [row["missed_moves"] for row in run["standings"]] == [0, 0]
    lines = [logs(agon, f"a.db:{match}")["plain"].splitlines() for match in range(6)]
    assert all(last == "end" for _, last in lines)
    assert fewest <= len({first for first, _ in lines}) <= most
    assert processes_with(marker) == []


def test_a_server_ends_with_a_run_that_is_killed(agon):
    marker = str(agon.folder / "marker")
    run = agon.start("match", "battlesnake", *server("hang", marker), *PATIENT)
    wait_until(lambda: len(processes_with(marker)) >= 4)
    run.kill()
    wait_until(lambda: not processes_with(marker))


def test_a_server_that_dies_misses_one_move_and_hears_of_the_match_again(agon):
    seat, log = play(agon, *server("exit"), *PATIENT)
    assert (seat["fault"], seat["missed_moves"]) == (None, 1)
    assert "exited with status 7" in log and "last words" in log and log.count("start ") == 2


def test_a_server_that_keeps_dying_forfeits_and_its_rival_plays_on(agon):
    seat, log = play(agon, *server("frail"), *server("plain"), *PATIENT,
                     "--set", "ruleset=wrapped", "--set", "width=25", "--set", "height=25")
    assert (seat["fault"], seat["rank"], log.count("start ")) == ("crash", 2, 4)
    assert logs(agon, "m.agr")["plain"].endswith("end\n")


@pytest.mark.parametrize("bank_ms, missed", [(0, 1), (60_000, 0)])
def test_a_slow_move_draws_on_the_bank_and_is_missed_without_one(agon, bank_ms, missed):
    seat, log = play(agon, *server("late", 700), "--move-ms", 50, "--bank-ms", bank_ms)
    assert (seat["fault"], seat["missed_moves"], log.count("start ")) == (None, missed, 1)
    assert ("turn 3: went down by default: it took longer than its 50 ms" in log) == bool(missed)


def test_a_server_that_hangs_is_started_again(agon):
    seat, log = play(agon, *server("hang"), "--move-ms", 50, "--bank-ms", 0, "--start-ms", 600)
    assert (seat["fault"], seat["missed_moves"], log.count("start ")) == (None, 1, 2)


def test_waiting_for_a_core_is_not_charged(agon):
    def on_one_core():
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    def behind_the_others():
        on_one_core()
        os.nice(5)

    hog = subprocess.Popen(["sh", "-c", "while :; do :; done"], preexec_fn=on_one_core)
    try:
        seat, _ = play(agon, *server("think", 25), "--move-ms", 60, "--bank-ms", 0, ticks=4,
                       preexec_fn=behind_the_others)
    finally:
        hog.kill()
        hog.wait()
    assert (seat["fault"], seat["missed_moves"]) == (None, 0)


def test_a_long_log_is_cut_and_costs_no_move(agon):
    seat, log = play(agon, *server("loud"), "--bank-ms", 0, "--log-kb", 32, ticks=2)
    assert seat["missed_moves"] == 0 and "log cut here" in log


def test_a_server_over_the_memory_limit_forfeits(agon):
    seat, _ = play(agon, *server("hog"), "--memory-mb", 60, *PATIENT)
    assert seat["fault"] == "memory"


@pytest.mark.parametrize("habit, cause", [(["stillborn"], "no such module"),
                                          (["slow_start", 600_000], "variable PORT"),
                                          (["website"], "not one JSON object")])
def test_a_server_that_cannot_start_stops_the_run_before_it_begins(agon, habit, cause):
    message = agon.error("tournament", "battlesnake", *server(*habit, name="mine"), "-b", "random",
                         "--start-ms", 600, "--out", "a.db", code=3)
    assert "bot 'mine'" in message and cause in message and agon.files() == []


def test_mistakes_in_the_spec_are_named(agon):
    assert "cannot run ./nothing" in agon.error("match", "battlesnake", "-b", "server:./nothing",
                                                code=3)
    assert "a server cannot play snake" in agon.error("match", "snake", *server("plain"))
    agon.write("both/bot.toml", 'run = "a"\nserver = "b"')
    assert "both run and server" in agon.error("match", "battlesnake", "-b", "entrant:both")
    submit(agon, "ann")
    assert "cannot play snake" in agon.error("match", "snake", "-b", "entrant:class/ann")


def test_a_run_keeps_a_servers_arguments_private_and_holds_it_to_its_files(agon):
    helper = agon.write("mine/helper.py", "")
    script = agon.write("mine/main.py", "import helper\n" + SERVER.read_text())
    agon("tournament", "battlesnake", *server("plain", "hunter2-key", script=script),
         "-b", "random", *short(), "--seeds", 1, "--out", "a.db")
    agon("report", "a.db", "-o", "a.html")
    assert "hunter2" not in (agon.folder / "a.html").read_text()
    helper.write_text("depth = 2\n")
    assert "helper.py" in agon.error("resume", "a.db", "--seeds", 2)


def test_bot_check_passes_a_server(agon):
    assert agon.json("bot", "check", "battlesnake", server("plain")[1], *short(4))["ok"]


def test_an_entrant_may_be_a_server_and_reaches_only_its_own_loopback(agon):
    outside = SnakeServer()
    try:
        submit(agon, "probe", "probe", str(outside.port))
        submit(agon, "redirect", "redirect", str(outside.port))
        submit(agon, "curt", "curt")
        submit(agon, "broken", "stillborn")
        run = agon.json("tournament", "battlesnake", "--entrants", "class", "--seats", 3,
                        "--seeds", 1, *short(4), "--set", "width=25", "--set", "height=25",
                        "--set", "ruleset=wrapped", "--seed", 1, "--out", "a.db", *PATIENT)
    finally:
        outside.stop()
    assert "no such module" in json.dumps(run["left_out"])
    assert {(seat["bot"], seat["fault"], seat["missed_moves"]) for seat in seats(agon, "a.db")} == {
        ("probe", None, 0), ("curt", None, 0), ("redirect", None, 1)}
    assert "probe False ['lo']" in logs(agon, "a.db:0")["probe"]
    assert outside.connections == []


def test_a_command_in_the_sandbox_may_be_a_server(agon):
    script = agon.write("mine/main.py", SERVER.read_text())
    with socket.create_server(("127.0.0.1", 0)) as outside:
        seat, log = play(agon, *server("probe", outside.getsockname()[1], script=script),
                         "--sandbox", *PATIENT)
    assert seat["missed_moves"] == 0 and "probe False" in log
