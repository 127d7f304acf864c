"""A run is held to the files that its bots read, and to its game."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys

import pytest

from programs import PYTHON, seats, short
from support import ROOT, compile_library, wait_until

LOOP = """
import sys
for line in sys.stdin:
    if '"start"' in line:
        print("{}", flush=True)
    elif '"type":"turn"' in line:
        print('{"action": "%s"}' % move(), flush=True)
"""
BOT = "from logic import move" + LOOP
# Each version leaves its name in the log of every match that it plays.
LOGIC = "import sys\ndef move():\n    print('{}', file=sys.stderr)\n    return 'up'\n"
OLD, NEW = LOGIC.format("old"), LOGIC.format("newer")
SCRIPT = f"cmd:{PYTHON} -S bot.py"
# The bot of the stored runs, whose own folder is gone.
SHELL_BOT = """#!/bin/sh
while read -r line; do case $line in
*'"start"'*) echo '{}';; *'"type":"turn"'*) echo '{"action": "up"}';; esac; done
"""
PLUGIN = """
#include <stdio.h>
#include <unistd.h>
#include "agon_plugin.h"
static const agon_host* host;
static agon_action play(void* brain, const agon_seat* seat, int32_t tick) {
  char word[16] = VERSION;
  FILE* book = tick == 1 ? fopen("book.txt", "r") : NULL;
  if (book) { fscanf(book, "%15s", word); fclose(book); }
  host->log(seat, word);
  usleep(1000);
  return 0;
}
AGON_PLUGIN(given) {
  host = given;
  host->add_bot(&(agon_bot){.name = "mine", .play = play});
}
"""


@pytest.fixture(autouse=True)
def python_writes_caches(monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)


@pytest.fixture
def project(agon):
    agon.write("bot.py", BOT)
    agon.write("logic.py", OLD)


def tournament(spec, *more, seeds=1, out="a.db"):
    return ["tournament", "battlesnake", "-b", f"mine={spec}", "-b", "random", *short(2),
            "--seeds", seeds, "--out", out, *more]


def stored(agon):
    done = agon("standings", "a.db", "--json", code=None)
    return json.loads(done.stdout)["matches"] if done.stdout else 0


def stops_for(agon, arguments, change):
    """Makes a change during a long run, and returns the message with which that stops."""
    process = agon.start(*arguments)
    wait_until(lambda: stored(agon) or process.poll() is not None)
    change()
    message = process.communicate(timeout=20)[1]
    assert process.returncode == 2, message
    return message


def logged(agon):
    with sqlite3.connect(agon.folder / "a.db") as database:
        return {word for log, in database.execute("SELECT log FROM notes") for word in log.split()}


def refusal(agon, **options):
    return agon.error("resume", "a.db", "--seeds", 9, **options)


def resumes(agon, seeds=2, run="a.db", **options):
    return agon.json("resume", run, "--seeds", seeds, **options)["matches"] == 2 * seeds


def build_plugin(agon, version, library):
    source = agon.write("plugin.c", f'#define VERSION "{version}"' + PLUGIN)
    return compile_library(source, agon.folder / library)


@pytest.mark.parametrize("command", [
    tournament(SCRIPT, "--fresh", seeds=9999),
    ["sprt", "battlesnake", "--candidate", f"mine={SCRIPT}", "--baseline", "random", "--fresh",
     *short(3), "--elo1", 0.1, "--out", "a.db"]], ids=["tournament", "sprt"])
def test_an_edit_stops_the_run_until_it_is_undone(agon, project, command):
    message = stops_for(agon, command, lambda: agon.write("logic.py", NEW))
    assert "bot 'mine' has changed" in message and "logic.py" in message
    assert "resume a.db" in message and logged(agon) == {"old"}
    assert "logic.py" in agon.error("resume", "a.db")
    before = stored(agon)
    agon.write("logic.py", OLD)
    agon.start("resume", "a.db")
    wait_until(lambda: stored(agon) > before)
    assert logged(agon) == {"old"}


def test_an_edit_stops_a_check(agon, project):
    agon.write("logic.py", "import os\ndef move():\n    os.mkdir('began') if not os.path.isdir("
               "'began') else 0\n    return 'up'\n")
    agon.write("t.toml", f'game = "battlesnake"\nseeds = 9999\nfresh = true\njobs = 1\n'
               f'bots = [{{spec = "{SCRIPT}"}}, {{spec = "random"}}]')
    process = agon.start("check", "t.toml", "--update")
    wait_until((agon.folder / "began").exists)
    agon.write("logic.py", NEW)
    assert "logic.py" in "".join(process.communicate(timeout=20)) and process.returncode == 2
    assert "t.golden" not in agon.files()


def test_touching_files_is_no_change(agon, project):
    process = agon.start(*tournament(SCRIPT, "--fresh", seeds=8))
    wait_until(lambda: os.utime(agon.folder / "logic.py") or process.poll() is not None)
    assert process.returncode == 0, process.stderr.read()
    agon.write("bot.py", BOT)
    assert resumes(agon, 9)


@pytest.mark.parametrize("changed", ["bot.so", "book.txt"])
@pytest.mark.parametrize("beside", [[], ["-b", SCRIPT]], ids=["alone", "beside a program"])
def test_a_change_to_a_plugin_in_use_stops_the_run(agon, project, changed, beside):
    build_plugin(agon, "old", "bot.so")
    agon.write("book.txt", "old")
    new = build_plugin(agon, "new", "new.so").read_bytes() if changed == "bot.so" else "new"
    message = stops_for(agon, tournament("plugin:bot.so", *beside, seeds=99999),
                        lambda: agon.write(changed, new))
    assert changed in message and "Warning" not in message and logged(agon) == {"old"}
    assert not any(seat["fault"] for seat in seats(agon, "a.db"))


def test_a_program_beside_a_plugin_is_held_too(agon, project):
    build_plugin(agon, "old", "bot.so")
    agon.write("bot.py", "def move():\n    import logic\n    return logic.move()" + LOOP)
    agon(*tournament("plugin:bot.so", "-b", f"other={SCRIPT}", "--jobs", 1))
    agon.write("logic.py", NEW)
    assert "bot 'other' has changed" in refusal(agon)


def test_a_plugin_that_is_copied_over_by_itself_forfeits_nothing(agon):
    same = build_plugin(agon, "old", "bot.so").read_bytes()
    process = agon.start(*tournament("plugin:bot.so", seeds=99999))
    before = wait_until(lambda: stored(agon))
    agon.write("bot.so", same)
    wait_until(lambda: process.poll() is not None or stored(agon) > before + 1000)
    assert not any(seat["fault"] for seat in seats(agon, "a.db"))


@pytest.mark.parametrize("spec, files, changed", [
    (SCRIPT, {}, "logic.py"),
    (f"{SCRIPT} --log log.txt", {"bot.py": "def move():\n    import logic\n    return 'up'" + LOOP},
     "logic.py"),
    (f"cmd:{PYTHON} -Sm pkg.bot", {"pkg/bot.py": BOT}, "pkg/bot.py"),
    (f"cmd:sh -c 'cd in && exec {PYTHON} -S bot.py'", {"in/bot.py": BOT, "in/logic.py": OLD},
     "in/logic.py"),
    (SCRIPT, {"logic.py": "open('n\\udcff%41').close()\n" + OLD, "n\udcff%41": ""}, "n\udcff%41"),
    (SCRIPT, {"logic.py": "import sqlite3\nsqlite3.connect('book').execute('PRAGMA user_version')\n"
              + OLD, "book": ""}, "book"),
], ids=["module", "lazy import", "package", "wrapper", "odd name", "database"])
def test_resume_names_a_file_that_the_bot_read(agon, project, spec, files, changed):
    for name, text in files.items():
        agon.write(name, text)
    # With fresh caches, Python never opens its sources.
    subprocess.run([PYTHON, "-m", "compileall", "-q", "."], cwd=agon.folder, check=True)
    agon(*tournament(spec))
    assert resumes(agon)
    agon.write(changed, (agon.folder / changed).read_text() + "\n")
    assert f"/{changed}".replace("\udcff", "\\xff") in refusal(agon)


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
def test_resume_names_a_java_class(agon):
    subprocess.run(["javac", "-d", agon.folder / "classes",
                    ROOT / "tests/cli/programs/Circle.java"], check=True)
    agon(*tournament("cmd:java -cp classes Circle", "--jobs", 1, "--move-ms", 5000))
    assert b"hsperfdata" not in (agon.folder / "a.db").read_bytes()
    agon.write("classes/Circle.class", "")
    assert "classes/Circle.class" in refusal(agon)


def test_a_file_that_the_bot_looked_for_may_not_appear(agon, project):
    agon.write("logic.py", "try:\n    open('tuned.json')\nexcept OSError:\n    pass\n" + OLD)
    agon(*tournament(SCRIPT))
    agon.write("tuned.json", "{}")
    assert "tuned.json is new" in refusal(agon)


@pytest.mark.parametrize("folder", ["env", ".bots"])
def test_a_script_and_its_modules_are_held_wherever_they_are(agon, folder, monkeypatch):
    monkeypatch.setenv("HOME", str(agon.folder))
    agon.write("env/pyvenv.cfg", "")
    files = {f"{folder}/bot.py": BOT, f"{folder}/logic.py": OLD}
    for name, text in files.items():
        agon.write(name, text)
    agon(*tournament(f"cmd:{PYTHON} -S ~/{folder}/bot.py"))
    for name, text in files.items():
        agon.write(name, text + "\n")
        assert name in refusal(agon)
        agon.write(name, text)


def commit(agon, *statements):
    book = sqlite3.connect(agon.folder / "book", isolation_level=None, timeout=60)
    for statement in statements:
        book.execute(statement)
    book.close()


def uses_book(*statements):
    return ("import sqlite3\ndef move():\n"
            "    book = sqlite3.connect('book', isolation_level=None)\n"
            + "".join(f"    book.execute({text!r}).fetchall()\n" for text in statements)
            + "    book.close()\n    return 'up'\n")


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
def test_a_database_that_a_bot_only_reads_is_held(agon, project, journal):
    commit(agon, f"PRAGMA journal_mode = {journal}", "CREATE TABLE t AS SELECT 1 AS n")
    agon.write("logic.py", uses_book("SELECT n FROM t"))

    def replace_book():
        shutil.copy(agon.folder / "later", agon.folder / "draft")
        os.rename(agon.folder / "draft", agon.folder / "book")

    first = (agon.folder / "book").read_bytes()
    commit(agon, "UPDATE t SET n = 2")
    os.rename(agon.folder / "book", agon.folder / "later")
    agon.write("book", first)
    change = replace_book if journal == "WAL" else lambda: commit(agon, "UPDATE t SET n = 2")
    assert "book is not as it was" in stops_for(agon, tournament(SCRIPT, seeds=99999), change)


@pytest.mark.parametrize("logic", [
    *(uses_book(f"PRAGMA journal_mode = {journal}", "PRAGMA synchronous = OFF",
                "UPDATE t SET n = n + 1") for journal in ["DELETE", "PERSIST", "WAL", "OFF"]),
    "import os\ndef move():\n    with open('state', 'r+b') as state:\n"
    "        state.write(os.urandom(8))\n    return 'up'\n",
], ids=["DELETE", "PERSIST", "WAL", "OFF", "plain"])
def test_a_bot_may_update_its_state_in_place(agon, project, logic):
    commit(agon, *["PRAGMA journal_mode = WAL"] * ("WAL" in logic),
           "CREATE TABLE t AS SELECT 1 AS n")
    before = agon.write("state", "0").read_bytes(), (agon.folder / "book").read_bytes()
    agon.write("logic.py", logic)
    agon(*tournament(SCRIPT, "--jobs", 1))
    assert resumes(agon)
    assert before != ((agon.folder / "state").read_bytes(), (agon.folder / "book").read_bytes())


OPTIONAL_IMPORT = "try:\n    import tuned\nexcept ImportError:\n    pass\n"


@pytest.mark.parametrize("module", ["tuned.py", "tuned/__init__.py"])
def test_an_optional_module_may_not_appear(agon, project, module):
    agon.write("logic.py", OPTIONAL_IMPORT + OLD)
    agon(*tournament(SCRIPT))
    agon.write(module, "")
    assert f"{module} is new" in refusal(agon)
    (agon.folder / module).unlink()
    assert resumes(agon)


def test_a_module_that_was_there_all_along_may_be_read_late(agon, project):
    agon.write("logic.py", "import os\nif 'LATE' in os.environ:\n    import late\n" + OLD)
    agon.write("late.py", "")
    agon.write("diary.txt", "")
    agon(*tournament(SCRIPT))
    agon.write("unrelated.py", "")
    assert resumes(agon, env={**os.environ, "LATE": "1"})
    run = (agon.folder / "a.db").read_bytes()
    assert b"late.py" in run and b"diary" not in run and b"unrelated" not in run


def test_a_bot_may_read_what_it_made_before_a_resume(agon, project):
    agon.write("logic.py", "import os\nos.makedirs('cache', exist_ok=True)\n"
               "open('cache/t', 'r' if os.path.exists('cache/t') else 'w').close()\n" + OLD)
    agon(*tournament(SCRIPT))
    assert resumes(agon)


@pytest.mark.parametrize("tuned", [0, 1])
def test_shards_do_not_merge_if_one_had_an_optional_module(agon, tuned):
    agon.write(f"{tuned}/bots/tuned.py", "")
    for index in range(2):
        agon.write(f"{index}/bots/bot.py", OPTIONAL_IMPORT + OLD + LOOP)
        (agon.folder / f"{index}/run").mkdir()
        agon(*tournament(f"cmd:{PYTHON} -S ../bots/bot.py", "--shard", f"{index}/2"),
             cwd=agon.folder / f"{index}/run")
    assert "tuned.py" in agon.error("merge", "0/run/a.db", "1/run/a.db", "--out", "a.db")


def test_clutter_is_no_part_of_an_entrant(agon):
    clutter = [".DS_Store", ".git/index", "art/Thumbs.db", "desktop.ini", "__MACOSX/._bot.py"]
    agon.write("ann/bot.py", f"import os\nassert not any(map(os.path.exists, {clutter}))\n"
               + OLD + LOOP)
    agon.write("ann/.weights", "1")
    agon.write("ann/.git/index", "1")
    agon(*tournament("entrant:ann"))
    for name in clutter:
        agon.write(f"ann/{name}", "2")
    assert resumes(agon) and not any(seat["fault"] for seat in seats(agon, "a.db"))
    agon.write("ann/.weights", "2")
    assert ".weights" in refusal(agon)


# It reads its state as it starts, and saves it after each match.
SAVES_STATE = """import os, sys
def move():
    return 'up'
if os.path.exists('state'):
    open('state').close()
def lines(stdin=sys.stdin):
    for line in stdin:
        if '"type":"end"' in line:
            with open('state', 'wb') as state:
                state.write(os.urandom(8))
        yield line
sys.stdin = lines()
"""


@pytest.mark.parametrize("has_state", [False, True])
def test_shards_in_one_folder_share_a_bots_state(agon, project, has_state):
    agon.write("logic.py", SAVES_STATE)
    if has_state:
        agon.write("state", "")
    # With more shards than matches, the last one has only seen its bot start.
    agon(*tournament(SCRIPT, "--shard", "2/3"))
    shutil.copy(agon.folder / "a.db", agon.folder / "b.db")
    agon(*tournament(SCRIPT, "--shard", "0/3", seeds=3, out="0.db"))
    assert agon.json("resume", "a.db", "--seeds", 9, "--jobs", 1)["matches"] == 6
    agon.write("logic.py", SAVES_STATE + "\n")
    assert "logic.py" in agon.error("resume", "b.db", "--seeds", 9999)
    assert "logic.py" in agon.error("resume", "a.db")
    with sqlite3.connect(agon.folder / "b.db") as database:
        assert database.execute("SELECT count(*) FROM matches").fetchone() == (0,)


def test_runs_are_no_part_of_a_bot_whose_files_are_its_whole_folder(agon, project):
    agon.write("t.toml", f'game = "battlesnake"\nseeds = 1\n'
               f'bots = [{{spec = "{SCRIPT}", files = ["."]}}, {{spec = "random"}}]')
    agon("tournament", "t.toml", *short(2), "--out", "a.db")
    agon("tournament", "t.toml", *short(2), "--out", "other.db")
    agon.write("results/report.html", "")
    assert resumes(agon)
    agon.write("book.txt", "")
    assert "book.txt is new" in refusal(agon)


def test_a_link_may_not_be_pointed_elsewhere(agon, project):
    (agon.folder / "logic.py").rename(agon.folder / "v1.py")
    (agon.folder / "logic.py").symlink_to("v1.py")
    agon(*tournament(SCRIPT))
    (agon.folder / "logic.py").unlink()
    (agon.folder / "logic.py").symlink_to(agon.write("v2.py", NEW))
    assert "logic.py" in refusal(agon)


@pytest.mark.parametrize("built_already", [False, True])
def test_a_script_that_builds_its_bot_is_held_to_the_source(agon, project, built_already):
    agon.write("run.c", f'int main() {{ execl("{PYTHON}", "python3", "-S", "bot.py", 0L); }}')
    agon.write("Makefile", "run: run.c\n\tcc -w run.c -o run\n")
    if built_already:
        subprocess.run(["make", "-s"], cwd=agon.folder, check=True)
    agon(*tournament("cmd:sh -c 'make -s && exec ./run'"))
    assert resumes(agon)
    agon.write("run.c", (agon.folder / "run.c").read_text() + "\nint level = 2;")
    assert "/run" in refusal(agon)


def test_what_bots_write_does_not_count(agon, project):
    agon.write("log.txt", "from an earlier run\n")
    agon.write("state.txt", "0")
    agon.write("logic.py", """import os
def move():
    with open("log.txt", "a") as log:
        log.write("a move\\n")
    draft = f"draft-{os.getpid()}"
    with open("state.txt") as state, open(draft, "w") as new:
        new.write(str(int(state.read()) + 1))
    os.rename(draft, "state.txt")
    return "up"
""")
    agon(*tournament(f"{SCRIPT} --log log.txt", "--fresh", seeds=3))
    shutil.rmtree(agon.folder / "__pycache__")
    (agon.folder / "log.txt").unlink()
    agon.write("notes.txt", "no bot reads this")
    assert resumes(agon, 4)


@pytest.mark.parametrize("run", ["a.db", "results/runs/a.db"])
def test_a_project_can_be_moved_with_its_run(agon, run):
    agon.write("before/bot.py", "open('%s').close()\n" % agon.write("net.bin", "1") + BOT)
    agon.write("before/logic.py", OLD)
    (agon.folder / "before/results/runs").mkdir(parents=True)
    agon(*tournament(SCRIPT, out=run), cwd=agon.folder / "before")
    os.renames(agon.folder / "before", agon.folder / "deeper/after")
    assert resumes(agon, run=f"deeper/after/{run}")
    for changed in ("net.bin", "deeper/after/logic.py"):
        text = (agon.folder / changed).read_text()
        agon.write(changed, text + "\n")
        assert changed in agon.error("resume", f"deeper/after/{run}", "--seeds", 3)
        agon.write(changed, text)


def test_shards_merge_if_only_their_machines_differ(agon):
    for index, logic in enumerate([OLD, OLD, NEW]):
        agon.write(f"{index}/bot.py", "import helper\n" + BOT)
        agon.write(f"{index}/logic.py", logic)
        agon.write(f"{index}/env/pyvenv.cfg", f"home = /usr/bin\nmachine = {index}\n")
        agon.write(f"{index}/env/bin/python", f'#!/bin/sh\nPYTHONPATH=env/lib exec {sys.executable}'
                   f' -S "$@" # {index}\n').chmod(0o755)
        agon.write(f"{index}/env/lib/helper.py", f"release = {index}")
        agon(*tournament("cmd:env/bin/python bot.py", "--shard", f"{min(index, 1)}/2"),
             cwd=agon.folder / str(index))
    assert "the file logic.py of bot 'mine'" in agon.error("merge", "0/a.db", "2/a.db",
                                                           "--out", "a.db")
    assert agon.json("merge", "0/a.db", "1/a.db", "--out", "a.db")["matches"] == 2
    assert OLD.encode() not in (agon.folder / "a.db").read_bytes()
    agon.write("0/logic.py", NEW)
    assert "logic.py" in refusal(agon)


def test_a_sandboxed_bot_plays_on_from_its_copy(agon):
    agon.write("mine/bot.py", BOT)
    agon.write("mine/logic.py", OLD)
    process = agon.start(*tournament(f"cmd:{PYTHON} -S mine/bot.py", "--sandbox", "--fresh",
                                     seeds=8))
    wait_until(lambda: (agon.folder / "a.db").exists() or process.poll() is not None)
    agon.write("mine/logic.py", NEW)
    assert process.communicate(timeout=60)[1] == "" and logged(agon) == {"old"}
    assert "logic.py" in refusal(agon)
    agon.write("mine/logic.py", OLD)
    assert resumes(agon, 9)


def test_a_system_that_forbids_watching_is_named(agon, project):
    # A process can have only one listener, so the inner agon gets none.
    program = agon("--version").args[0]
    agon.write("outer.sh", f"{program} tournament battlesnake -b '{SCRIPT}' -b random --seeds 1 "
               f"--out inner-$$.db >/dev/null 2>>said.txt && exec {PYTHON} -S bot.py")
    agon(*tournament("cmd:sh outer.sh", "--jobs", 1))
    assert "cannot see which files bot" in (agon.folder / "said.txt").read_text()


def test_a_run_that_lists_no_files_goes_by_its_fingerprints(agon):
    shutil.copy(ROOT / "tests/stored/run-1-program.db", agon.folder / "a.db")
    agon.write("bot.sh", SHELL_BOT + "# edited\n").chmod(0o755)
    assert "bot 'mine' has changed" in refusal(agon)
    agon.write("bot.sh", SHELL_BOT)
    assert resumes(agon)
    agon.write("bot.sh", "")
    assert "bot.sh" in refusal(agon)


@pytest.mark.parametrize("run", ["run-1-versions.db", "run-1-listings.db"])
def test_a_stored_run_that_lists_its_files_still_resumes(agon, run):
    shutil.copy(ROOT / "tests/stored" / run, agon.folder / "a.db")
    agon.write("bot.sh", SHELL_BOT).chmod(0o755)
    assert resumes(agon)


def redefine(agon, run, change):
    """Stands for a build in which the same words mean another rule or bot."""
    with sqlite3.connect(agon.folder / run) as database:
        definition = json.loads(database.execute("SELECT definition FROM run").fetchone()[0])
        change(definition)
        database.execute("UPDATE run SET definition = ?", [json.dumps(definition)])
    database.close()


def other_rule(definition):
    definition["settings"]["food_chance"] = 90


def other_bot(definition):
    definition["bots"][1]["spec"] = "greedy"


@pytest.mark.parametrize("change, words", [
    (other_rule, "the game has changed"), (other_bot, "bot 'random' has changed")])
def test_stored_matches_must_still_play_the_same(agon, project, change, words):
    for index in range(2):
        agon(*tournament(SCRIPT, *short(20), "--shard", f"{index}/2", seeds=3, out=f"{index}.db"))
        redefine(agon, f"{index}.db", change)
    assert words in agon.error("resume", "0.db", "--seeds", 4)
    assert words in agon.error("merge", "0.db", "1.db", "--out", "all.db")


def test_another_release_that_plays_the_same_may_resume(agon):
    agon(*tournament("greedy"))
    redefine(agon, "a.db", lambda definition: definition["bots"][0].update(fingerprint="older"))
    assert resumes(agon)


def test_shards_merge_if_an_older_release_named_a_bot_otherwise(agon, project):
    def as_released(definition):
        definition["bots"][0]["name"] = "older"
        for bot in definition["bots"]:
            del bot["versions"]

    for index in range(2):
        agon(*tournament(SCRIPT, "--shard", f"{index}/2", out=f"{index}.db"))
    redefine(agon, "0.db", as_released)
    merged = agon.json("merge", "0.db", "1.db", "--out", "a.db")
    assert {row["bot"] for row in merged["standings"]} == {"mine", "random"}


def test_a_match_that_ends_otherwise_is_not_drawn(agon):
    agon(*tournament("greedy", *short(20)))
    redefine(agon, "a.db", other_rule)
    assert "recorded" in agon.error("replay", "render", "a.db:0", "-o", "a.png")
    done = agon("report", "a.db", "-o", "a.html", "--json")
    assert "as recorded" in done.stderr and json.loads(done.stdout)["recorded"] == 0
