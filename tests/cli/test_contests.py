"""The sandbox, and --entrants."""

import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from programs import BOT, PYTHON, bot, logs, seats, short
from support import PROGRAM, wait_until
from test_report import unpacked

PRELUDE = """
import json, os, socket, sys
def attempt(work):
    try:
        work()
        return True
    except OSError:
        return False
def report(value):
    print(json.dumps(value), file=sys.stderr)
"""


def submit(agon, name, code="", manifest='run = "python3 -SB bot.py"'):
    """An entrant that runs `code` and then plays."""
    agon.write(f"class/{name}/bot.py", PRELUDE + code + "\n" + BOT.read_text())
    agon.write(f"class/{name}/bot.toml", manifest)


def contest(agon, *flags, out="a.db", **options):
    return agon("tournament", "battlesnake", "--entrants", "class", "-b", "random", "--seeds", 1,
                *short(), "--out", out, "--json", *flags, **options)


def reported(agon, code, **options):
    """What `code` reports from within the sandbox."""
    submit(agon, "probe", code)
    contest(agon, "--gauntlet", "probe", **options)
    assert {seat["fault"] for seat in seats(agon, "a.db")} == {None}
    return json.loads(logs(agon, "a.db:0")["probe"])


def names_in(done):
    return sorted(row["bot"] for row in json.loads(done.stdout)["standings"])


def test_a_bot_sees_its_own_files_and_nobody_elses(agon):
    submit(agon, "rival")
    secret = agon.write("home/secret.txt", "secret")
    agon.write("class/probe/book.txt", "mine").chmod(0o600)
    (agon.folder / "class/probe/link").symlink_to(secret)
    paths = ["book.txt", "link", "../rival/bot.py", str(agon.folder / "class/rival/bot.py"),
             str(secret), str(agon.folder / "a.db")]
    assert reported(agon, f"report([attempt(lambda: open(path)) for path in {paths}])",
                    env={**os.environ, "HOME": str(secret.parent)}) == [True] + [False] * 5


def test_only_the_temporary_folders_are_writable_and_they_are_small(agon):
    assert reported(agon, """
def fill(path, size):
    with open(path, "wb") as file:
        file.write(bytes(size))
report({"writable": [folder for folder in ["/bot", "/", "/usr", "/etc", "/dev", "/tmp", "/dev/shm"]
                     if not os.statvfs(folder).f_flag & os.ST_RDONLY],
        "own": attempt(lambda: fill("bot.py", 1)), "small": attempt(lambda: fill("/tmp/a", 1000)),
        "large": attempt(lambda: fill("/tmp/b", 65 << 20)),
        "unseen": attempt(lambda: os.memfd_create("a"))})
""") == {"writable": ["/tmp", "/dev/shm"], "own": False, "small": True, "large": False,
         "unseen": False}


def test_memory_can_be_shared_only_where_it_is_bounded(agon):
    assert reported(agon, """
import mmap
def share(path):
    with open(path, "a+b") as file:
        attempt(lambda: file.truncate(4096))
        mmap.mmap(file.fileno(), 4096)
report({"nameless": attempt(lambda: mmap.mmap(-1, 4096)),
        "zero": attempt(lambda: share("/dev/zero")), "file": attempt(lambda: share("/dev/shm/a")),
        "private": attempt(lambda: mmap.mmap(-1, 4096, mmap.MAP_PRIVATE)),
        "read": list(open("/dev/zero", "rb").read(2))})
""") == {"nameless": False, "zero": False, "file": True, "private": True, "read": [0, 0]}


def test_there_is_no_network(agon):
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as local:
        local.bind(f"\0agon-test-{os.getpid()}")
        local.listen()
        code = (f"report([attempt(lambda: socket.create_connection({tcp.getsockname()})),"
                f" attempt(lambda: socket.socket(socket.AF_UNIX).connect({local.getsockname()}))])")
        outside = subprocess.run([PYTHON, "-c", PRELUDE + code], capture_output=True, text=True)
        assert json.loads(outside.stderr) == [True, True]
        assert reported(agon, code) == [False, False]


def test_the_users_environment_processes_and_powers_are_out_of_sight(agon):
    seen = reported(agon, """
report({"environment": sorted(os.environ), "root": os.getuid() == 0,
        "processes": sorted(filter(str.isdigit, os.listdir("/proc"))),
        "first": open("/proc/1/environ").read() if attempt(lambda: open("/proc/1/environ")) else "",
        "powers": [line.split()[1] for line in open("/proc/self/status") if "CapEff" in line],
        "moves": attempt(lambda: os.sched_setaffinity(0, os.sched_getaffinity(0)))})
""", env={**os.environ, "TOKEN": "secret"})
    assert "secret" not in seen.pop("first")
    assert seen == {"environment": ["HOME", "LANG", "PATH", "PWD"], "root": False,
                    "processes": ["1", "2"], "powers": ["0" * 16], "moves": False}


def test_the_count_of_processes_is_bounded(agon):
    assert 200 < reported(agon, """
import _thread
lock, count = _thread.allocate_lock(), 0
lock.acquire()
try:
    while count < 400:
        _thread.start_new_thread(lock.acquire, ())
        count += 1
except RuntimeError:
    pass
report(count)
""") < 256


def test_faults_are_named_as_they_are_outside(agon):
    match = agon.json("match", "battlesnake", *bot("hog"), *bot("segfault"), *bot("plain"),
                      *short(), "--sandbox", "--memory-mb", 80, "--move-ms", 20_000)
    assert [seat["fault"] for seat in match["seats"]] == ["memory", "crash", None]
    assert "signal 11" in match["seats"][1]["detail"]


def test_each_match_has_a_new_process_and_an_empty_temporary_folder(agon):
    submit(agon, "a", 'report(os.listdir("/tmp") + os.listdir("/dev/shm"))\n'
           'open("/tmp/a", "w"), open("/dev/shm/a", "w")')
    contest(agon, "--jobs", 1)
    assert [logs(agon, f"a.db:{match}")["a"] for match in (0, 1)] == ["[]\n", "[]\n"]


def test_a_sandboxed_command_gets_its_own_folder_but_no_run_in_it(agon):
    agon.write("rival.py", "")
    agon.write("mine/helper.py", "")
    paths = ["rival.py", "mine/helper.py", "mine/a.db", "mine/a.db-wal"]
    agon.write("mine/bot.py", f"{PRELUDE}\nreport([os.path.exists(path) for path in {paths}])\n"
               + BOT.read_text())
    agon("tournament", "battlesnake", "-b", "cmd:python3 mine/bot.py", "-b", "random", "--sandbox",
         "--seeds", 1, *short(), "--fresh", "--out", "mine/a.db")
    agon("resume", "mine/a.db", "--seeds", 2)
    for match in (0, 3):
        assert json.loads(logs(agon, f"mine/a.db:{match}")["mine"]) == [False, True, False, False]


def test_a_command_in_the_working_folder_gets_only_the_files_that_it_names(agon):
    agon.write("rival.py", "")
    agon.write("net.bin", "")
    agon.write("a.py", f"{PRELUDE}\nreport(sorted(os.listdir()))\n" + BOT.read_text())
    agon("match", "battlesnake", "-b", "cmd:python3 a.py plain net.bin", "-b", "random",
         "--sandbox", *short(), "--record", "a.agr", "--show-private")
    assert json.loads(logs(agon, "a.agr")["a"]) == ["a.py", "net.bin"]


def test_entries_that_cannot_start_are_reported_and_the_rest_play(agon):
    submit(agon, "good", manifest='\ufeffRun = "python3 bot.py"\r\n')
    agon.write("class/.git/config", "")
    agon.write("class/bare/notes.txt", "")
    submit(agon, "garbled", manifest="run = python3")
    submit(agon, "misspelt", manifest='rum = "python3 bot.py"')
    submit(agon, "twice", manifest='run = "python3 bot.py"\nRun = "sh bot.sh"')
    submit(agon, "missing", manifest='run = "./nothing"')
    submit(agon, "broken", "import nothing")
    submit(agon, "stuck", manifest='run = "sleep 600"')
    submit(agon, "unbuilt", manifest='run = "true"\nbuild = "echo no compiler; exit 4"')
    submit(agon, "huge", manifest='run = "true"\nbuild = "truncate -s 400M a b"')
    submit(agon, "linked")
    (agon.folder / "class/linked/bot.toml").unlink()
    (agon.folder / "class/linked/bot.toml").symlink_to("../good/bot.toml")
    done = contest(agon, "--start-ms", 1000)
    assert names_in(done) == ["good", "random"]
    left_out = agon.json("standings", "a.db")["left_out"]
    reasons = {entry["entrant"]: entry["reason"] for entry in left_out}
    expected = {"bare": "no bot.toml", "garbled": "line 1", "misspelt": "nearest is 'run'",
                "missing": "No such file", "broken": "No module named", "stuck": "not ready",
                "unbuilt": "no compiler", "huge": "512 MiB", "linked": "is a link",
                "twice": "run is given twice"}
    assert reasons.keys() == expected.keys()
    for name, words in expected.items():
        assert words in reasons[name] and f"{name} is left out" in done.stderr


def test_an_entrant_that_no_longer_starts_forfeits_and_the_contest_goes_on(agon):
    # The first start is only tried out, in seat 0 and with a seed of 0.
    agon.write("class/a/bot.toml", 'run = "sh bot.sh"')
    agon.write("class/a/bot.sh", "head -n 1 | grep -q '\"seed\":0,' && echo {} && cat")
    contest(agon)
    agon("resume", "a.db", "--seeds", 2)
    assert [seat["fault"] for seat in seats(agon, "a.db") if seat["bot"] == "a"] == ["crash"] * 4


def test_a_build_runs_in_the_sandbox_on_a_copy_that_is_deleted(agon):
    outside = agon.folder / "outside"
    submit(agon, "a", 'report([line for line in open("/proc/self/mountinfo") if " /bot " in line])',
           f'run = "python3 built.py"\nbuild = "touch {outside}; cp bot.py built.py"')
    assert names_in(contest(agon)) == ["a", "random"]
    assert sorted(os.listdir(agon.folder / "class/a")) == ["bot.py", "bot.toml"]
    assert not outside.exists()
    scratch, = re.findall(r"agon-\w{6}", logs(agon, "a.db:0")["a"])
    places = [Path(top, scratch) for top in ("/tmp", tempfile.gettempdir())]
    wait_until(lambda: not any(map(Path.exists, places)))


def test_no_entrant_can_take_anothers_name(agon):
    for folder, name in [("ann", "bob"), ("bob", ""), ("cat", "random"), ("dan", "Sly: v=2"),
                         ("eve", "Sly: v=2")]:
        submit(agon, folder, manifest=f'run = "python3 -S bot.py"\nname = "{name}"')
    assert names_in(contest(agon, "--gauntlet", "random")) == [
        "Sly- v-2", "ann", "bob", "cat", "eve", "random"]


def test_the_seed_is_secret_unless_it_is_given(agon):
    submit(agon, "a")
    seeds = [json.loads(contest(agon, *flags, out=f"{index}.db").stdout)["seed"]
             for index, flags in enumerate([[], [], ["--seed", 5]])]
    assert seeds[0] != seeds[1] and min(seeds[:2]) > 2**20 and seeds[2] == 5
    assert "--seed" in contest(agon, "--shard", "0/2", code=2).stderr


def test_a_finished_contest_keeps_its_seed_from_readers_of_its_report_and_its_file(agon):
    submit(agon, "a")
    seed = json.loads(contest(agon).stdout)["seed"]
    assert (agon.folder / "a.db").stat().st_mode & 0o077 == 0
    for flags, shown in ([], False), (["--show-private"], True):
        agon("report", "a.db", "-o", f"{shown}.html", *flags)
        page = agon.folder / f"{shown}.html"
        assert any(str(seed).encode() in part for part in unpacked(page)) == shown


def test_resume_refuses_once_anything_in_an_entrants_folder_has_changed(agon):
    submit(agon, "a")
    agon.write("contest.toml",
               'game = "battlesnake"\nentrants = "class"\n[[bots]]\nspec = "random"')
    agon("tournament", agon.folder / "contest.toml", "--seeds", 1, *short(),
         "--out", agon.folder / "a.db", cwd="/")
    assert agon.json("resume", "a.db", "--seeds", 2)["matches"] == 4
    agon.write("class/a/deep/new.txt", "")
    assert "bot 'a' has changed" in agon.error("resume", "a.db", "--seeds", 3)


@pytest.mark.parametrize("bubblewrap", [None, "#!/bin/sh\necho 'bwrap: not allowed' >&2; exit 1"])
def test_without_a_sandbox_nothing_is_run(agon, bubblewrap):
    trace = agon.folder / "ran"
    submit(agon, "a", f"open('{trace}', 'w')", f'run = "{PYTHON} bot.py"')
    with tempfile.TemporaryDirectory(dir="/tmp") as tools:
        os.chmod(tools, 0o755)
        if bubblewrap:
            Path(tools, "bwrap").write_text(bubblewrap)
            Path(tools, "bwrap").chmod(0o755)
        for flags in (["--entrants", "class"], ["--sandbox", "-b", f"cmd:{PYTHON} class/a/bot.py"]):
            message = agon.error("tournament", "battlesnake", "-b", "random", *flags, code=3,
                                 env={"PATH": tools})
            assert ("not allowed" if bubblewrap else "Install bubblewrap") in message
    assert not trace.exists()


@pytest.mark.parametrize("complaint, cure", [
    ("setting up uid map: Permission denied", "apparmor_restrict_unprivileged_userns=0"),
    ("loopback: Failed RTM_NEWADDR: Operation not permitted", "AppArmor"),
    ("No permissions to create new namespace", "seccomp=unconfined"),
    ("Cannot mount proc on /newroot/proc: Operation not permitted", "systempaths=unconfined"),
])
def test_a_forbidden_sandbox_names_the_cause_and_the_cure(agon, complaint, cure):
    submit(agon, "a")
    with tempfile.TemporaryDirectory(dir="/tmp") as tools:
        os.chmod(tools, 0o755)
        Path(tools, "bwrap").write_text(f"#!/bin/sh\necho 'bwrap: {complaint}' >&2; exit 1")
        Path(tools, "bwrap").chmod(0o755)
        assert cure in contest(agon, code=3, env={"PATH": tools}).stderr


@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests already run as an ordinary user")
def test_an_ordinary_user_can_run_a_contest(agon):
    submit(agon, "a", "report(os.getuid())",
           'run = "python3 built.py"\nbuild = "cp bot.py built.py"')
    with tempfile.TemporaryDirectory(dir="/tmp") as home:
        shutil.copy(PROGRAM, home)
        shutil.copytree(agon.folder / "class", Path(home, "class"))
        os.chown(home, 4321, 4321)
        subprocess.run(["./agon", "tournament", "battlesnake", "--entrants", "class",
                        "-b", "random", "--seeds", "1", *short(), "--out", "a.db"],
                       cwd=home, user=4321, group=4321, extra_groups=[],
                       env={"PATH": "/usr/bin:/bin"}, check=True, capture_output=True)
        assert logs(agon, f"{home}/a.db:0")["a"] == "4321\n"
