"""A run's file is whole without the files that SQLite keeps beside it, wherever it is put."""

import itertools
import os
import resource
import shutil
import sqlite3
import subprocess

import pytest

from support import PROGRAM, ROOT, compile_library, wait_until

PAIR = ["battlesnake", "-b", "random", "-b", "random"]


def matches_in_a_copy(agon, run):
    """Fails if the file does not open by itself."""
    for old in agon.folder.glob("copy.db*"):
        old.unlink()
    shutil.copy(agon.folder / run, agon.folder / "copy.db")
    return agon.json("standings", "copy.db")["matches"]


def start_and_hang(agon):
    """Starts a run that stores 29 of its 30 matches, and never the last."""
    agon.write("bot.sh", """while read -r line; do case $line in
        *'"start"'*'"seat":1'*) mkdir hung 2>/dev/null && read _; echo '{}';;
        *'"start"'*) echo '{}';;
        *'"turn"'*) echo '{"action":"up"}';; esac; done""")
    process = agon.start("tournament", *PAIR, "-b", "cmd:sh bot.sh", "--seeds", 5, "--jobs", 2,
                         "--start-ms", 999_000, "--out", "a.db")
    wait_until((agon.folder / "a.db-wal").exists)
    return process


def copy_has(agon, matches):
    # A copy that is taken during a write may be torn.
    for old in agon.folder.glob("copy.db*"):
        old.unlink()
    shutil.copy(agon.folder / "a.db", agon.folder / "copy.db")
    return f'"matches":{matches},"scheduled"' in agon("standings", "copy.db", "--json",
                                                      code=None).stdout


def test_the_file_alone_catches_up_with_a_run_that_is_going(agon):
    start_and_hang(agon)
    wait_until(lambda: copy_has(agon, 29))


def test_the_file_alone_keeps_up_while_a_reader_holds_the_run(agon, plugin):
    process = agon.start("tournament", *PAIR, "-b", f"plugin:{plugin}#doze", "--seeds", 9999,
                         "--set", "max_ticks=2", "--jobs", 1, "--out", "a.db")
    wait_until(lambda: (agon.folder / "a.db-wal").exists() and agon.lines("export", "a.db"))
    # In a process of its own, since copying the file would drop this one's locks on it.
    reader = subprocess.Popen(
        ["/usr/bin/python3", "-uc", "import sqlite3; run = sqlite3.connect('a.db');"
         "run.execute('BEGIN'); print(*run.execute('SELECT count(*) FROM matches').fetchone());"
         "input()"], cwd=agon.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    agon.started.append(reader)
    held = int(reader.stdout.readline())
    wait_until(lambda: (count := len(agon.lines("export", "a.db"))) > held
               and copy_has(agon, count))
    assert process.poll() is None


def test_the_file_alone_opens_whichever_write_found_the_disk_full(agon):
    shim = compile_library(ROOT / "tests/cli/plugins/full_disk.c", agon.folder / "full.so")
    run = ["tournament", *PAIR, "--seeds", 300]
    counts = []
    for writes in itertools.count(1):
        out = f"{writes}.db"
        environment = {**os.environ, "LD_PRELOAD": str(shim), "WRITES_UNTIL_FULL": str(writes)}
        done = agon(*run, "--out", out, env=environment, code=None)
        if not counts and not (agon.folder / out).exists():
            assert done.returncode == 3, "the disk filled before the run was made"
            continue
        counts.append(matches_in_a_copy(agon, out))
        database = sqlite3.connect(agon.folder / "copy.db")
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        database.close()
        if done.returncode == 0:
            break
    assert counts.count(600) > 5


def test_the_file_alone_resumes_after_it_reached_a_size_limit(agon):
    run = ["tournament", *PAIR, "--seeds", 50]
    agon(*run, "--out", "a.db")
    limit = 1_000_000
    agon("resume", "a.db", "--seeds", 6000, code=3,
         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
    assert matches_in_a_copy(agon, "a.db") >= 100
    assert agon.json("resume", "copy.db", "--seeds", 6000)["matches"] == 12_000


@pytest.mark.parametrize("kept", [[], ["a.db-wal"], ["a.db-wal", "a.db-shm"]])
def test_a_killed_run_opens_in_a_read_only_folder(agon, kept):
    process = start_and_hang(agon)
    wait_until(lambda: copy_has(agon, 29))
    process.kill()
    process.wait()
    shelf = agon.folder / "shelf"
    shelf.mkdir()
    for name in ["a.db", *kept]:
        shutil.copy(agon.folder / name, shelf)
        (shelf / name).chmod(0o444)
    shelf.chmod(0o555)
    # Root would write there regardless.
    as_a_user = ["setpriv", "--bounding-set=-all"] if os.geteuid() == 0 else []
    done = subprocess.run([*as_a_user, PROGRAM, "export", "a.db"], cwd=shelf, capture_output=True)
    shelf.chmod(0o755)
    assert (done.stderr, len(done.stdout.splitlines())) == (b"", 29)
    assert sorted(path.name for path in shelf.iterdir()) == sorted(["a.db", *kept])


def test_files_are_synced_and_published_without_hard_links(agon):
    shim = compile_library(ROOT / "tests/cli/plugins/no_links.c", agon.folder / "no_links.so")
    environment = {**os.environ, "LD_PRELOAD": str(shim)}
    for command in [["tournament", *PAIR, "--seeds", 1, "--out", "a.db"],
                    ["merge", "a.db", "--out", "b.db"], ["report", "b.db", "-o", "b.html"],
                    ["match", *PAIR, "--record", "a.agr"]]:
        calls = agon(*command, env=environment).stderr
        assert calls.count("sync\nrename\n") == calls.count("rename\n") > 0
    assert agon.files() == ["a.agr", "a.db", "b.db", "b.html", "no_links.so"]
    assert "already exists" in agon.error("match", *PAIR, "--record", "a.agr", env=environment)


def test_a_run_that_ends_in_the_remains_of_a_log_goes_on(agon):
    arguments = ("tournament", "battlesnake", "-b", "greedy", "-b", "random")
    agon(*arguments, "--seeds", 3, "-o", "run.db")
    with open(agon.folder / "run.db", "ab") as run:
        run.write(b"x" * 1_000_003)
    assert (agon.json("resume", "run.db", "--seeds", 5)["digest"]
            == agon.json(*arguments, "--seeds", 5)["digest"])
    assert agon.json("replay", "verify", "run.db")["verified"] == 10
