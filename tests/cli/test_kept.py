"""A kept bot plays as it did, whatever becomes of the original."""

import os
import shutil
import subprocess
import venv

import pytest

from referees import PYTHON
from support import ROOT

# It reads its move only on the third tick, so no start shows that it needs the file.
BOT = """import json, os, sys
here = os.path.dirname(os.path.abspath(__file__))
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print("{}", flush=True)
    elif message["type"] == "turn":
        move = "up" if message["tick"] < 2 else open(PLACE).read().strip()
        print(move, file=sys.stderr, flush=True)
        print(json.dumps({"action": move}), flush=True)
"""
MINE = f"cmd:{PYTHON} project/bot.py"


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """It lies in the folder that bots are kept from, as it does for someone who works at home."""
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def write_bot(agon, place='here + "/move.txt"'):
    agon.write("project/bot.py", BOT.replace("PLACE", place))
    agon.write("project/move.txt", "left")


def play(agon, spec, *flags):
    (agon.folder / "elsewhere").mkdir(exist_ok=True)
    match = agon.json("match", "battlesnake", "-b", spec, "-b", "random", *flags,
                      cwd=agon.folder / "elsewhere" if spec.startswith("kept:") else agon.folder)
    assert match["seats"][0]["fault"] is None
    return match["hash"]


@pytest.mark.parametrize("place, spec", [
    ('here + "/move.txt"', MINE),
    ('"project/move.txt"', MINE),
    ('"{folder}/project/move.txt"', MINE),
    ('here + "/link.txt"', MINE),
    ("sys.argv[1][7:]",
     f"cmd:{PYTHON} {{folder}}/project/bot.py --move={{folder}}/project/move.txt"),
])
def test_it_plays_after_the_original_is_edited_and_deleted(agon, place, spec):
    write_bot(agon, place.format(folder=agon.folder))
    (agon.folder / "project/link.txt").symlink_to(agon.folder / "project/move.txt")
    spec = spec.format(folder=agon.folder)
    before = play(agon, spec)
    agon("bot", "keep", "v1", spec)
    agon.write("project/move.txt", "right")
    assert play(agon, spec) != before
    assert play(agon, "kept:v1") == before
    shutil.rmtree(agon.folder / "project")
    assert play(agon, "kept:V1") == before


def test_it_gets_what_it_imports_from_outside_its_folders(agon):
    agon.write("lib/where.py", "PATH = 'move.txt'")
    write_bot(agon, "where.PATH")
    script = agon.folder / "project/bot.py"
    script.write_text("import sys\nsys.path.append('../lib')\nimport where\n" + script.read_text())
    agon("bot", "keep", "v1", f"cmd:{PYTHON} bot.py", cwd=agon.folder / "project")
    shutil.rmtree(agon.folder / "lib")
    play(agon, "kept:v1")


def test_every_kind_of_bot_can_be_kept(agon, plugin):
    agon("bot", "new", "python", "battlesnake", "entry")
    shutil.copy(ROOT / "tests/cli/programs/server.py", agon.folder)
    agon("bot", "new", "plugin", "battlesnake", "library")
    subprocess.run(["make", "-sC", agon.folder / "library"], check=True)
    library = next((agon.folder / "library").glob("*.so"))
    specs = {"a": "mcts:playouts=2", "b": "entrant:entry", "c": f"plugin:{library}",
             "d": f"server:{PYTHON} server.py plain"}
    hashes = {name: play(agon, spec, "--seed", 1) for name, spec in specs.items()}
    for name, spec in specs.items():
        agon("bot", "keep", name, spec)
    shutil.rmtree(agon.folder / "entry")
    shutil.rmtree(agon.folder / "library")
    (agon.folder / "server.py").unlink()
    assert {name: play(agon, f"kept:{name}", "--seed", 1) for name in specs} == hashes
    assert "does not start this bot" in agon.error("bot", "keep", "e", "http://127.0.0.1:1")


def test_it_plays_in_the_sandbox(agon):
    write_bot(agon)
    agon("bot", "keep", "v1", MINE)
    assert play(agon, "kept:v1", "--sandbox") == play(agon, MINE)


def test_it_plays_a_referees_game(agon):
    agon("referee", "new", "python", "game")
    agon("bot", "keep", "v1", f"cmd:{PYTHON} game/bot.py")
    (agon.folder / "game/bot.py").unlink()
    run = agon.json("tournament", f"relay:{PYTHON} game/referee.py", "-b", "kept:v1",
                    "-b", "kept:v1", "--seeds", 1)
    assert {row["bot"]: row["faults"] for row in run["standings"]} == {"v1": 0, "v1-2": 0}


def make_huge(path):
    path.touch()
    os.truncate(path, 101 << 20)


def test_a_huge_folder_is_not_copied_unasked(agon):
    write_bot(agon, '"book.txt"')
    agon.write("book.txt", "left")
    make_huge(agon.folder / "huge")
    kept = agon.json("bot", "keep", "v1", MINE)
    assert (kept["left_out"], kept["files"]) == ([str(agon.folder)], 2)
    message = agon.error("tournament", "battlesnake", "-b", "kept:v1", "-b", "random")
    assert "book.txt, which was not copied" in message
    make_huge(agon.folder / "project/huge")
    assert "--files" in agon.error("bot", "keep", "v2", MINE)
    assert agon.json("bot", "keep", "v2", MINE, "--files", "book.txt")["files"] == 2
    assert play(agon, "kept:v2") == play(agon, MINE)


def test_a_path_that_cannot_be_redirected_is_found_out(agon):
    hidden = f'{str(agon.folder / "project/move.txt")[::-1]!r}[::-1]'
    write_bot(agon, hidden)
    agon("bot", "keep", "late", MINE)
    agon.write("project/move.txt", "right")
    assert "is not frozen" in agon.error("tournament", "battlesnake", "-b", "kept:late",
                                         "-b", "random")
    agon.write("project/bot.py", f"open({hidden})\ninput()")
    assert "cannot redirect" in agon.error("bot", "keep", "early", MINE)
    assert os.listdir(agon.folder / "data/agon/kept") == ["late"]


@pytest.mark.parametrize("place, message", [
    ('"../outside/move.txt"', "was not copied"), ('"{folder}/outside/move.txt"', "has changed")])
def test_no_command_takes_a_copy_that_is_not_frozen_for_the_bot(agon, place, message):
    write_bot(agon, place.format(folder=agon.folder))
    script = agon.folder / "project/bot.py"
    script.write_text(script.read_text().replace('message["tick"] < 2', "False"))
    agon.write("outside/move.txt", "left")
    agon("bot", "keep", "v1", f"cmd:{PYTHON} bot.py", cwd=agon.folder / "project")
    agon.write("outside/move.txt", "right")
    position = ROOT / "tests/stored/position-1.json"
    agon.write("s.toml", f'game = "battlesnake"\n[[positions]]\nfrom = "{position}"\nbest = ["up"]')
    duel = ("battlesnake", "-b", "kept:v1", "-b", "random")
    for command in [("tournament", *duel), ("match", *duel), ("bot", "test", "s.toml", "kept:v1"),
                    ("bot", "ask", "battlesnake", "kept:v1", position)]:
        assert message in agon.error(*command)


def test_a_league_finds_the_copy_of_a_bot_with_an_absolute_path(agon):
    write_bot(agon)
    spec = f"cmd:{PYTHON} {agon.folder}/project/bot.py"
    agon("bot", "keep", "v1", spec)
    agon("tournament", "battlesnake", "-b", spec, "-b", "random", "--seeds", 1, "-o", "run.db")
    agon.write("project/move.txt", "right")
    assert "plays from kept:v1" in agon("add", "run.db", "-b", "greedy").stderr
    assert agon.json("logs", "run.db:2") and "right" not in agon("logs", "run.db:2").stdout


def test_a_kept_program_is_not_tuned(agon):
    write_bot(agon)
    agon("bot", "keep", "v1", MINE)
    assert "Tune the original" in agon.error("tune", "battlesnake", "--bot", "kept:v1", "--env",
                                             "--param", "x=1,0,2", "--games", 10)


def test_a_first_entrant_cannot_join_a_run_whose_seed_is_known(agon):
    agon("bot", "new", "python", "battlesnake", "entry")
    agon("tournament", "battlesnake", "-b", "greedy", "-b", "random", "--seeds", 1, "-o", "run.db")
    assert "--seed random" in agon.error("add", "run.db", "-b", "entrant:entry")


def test_a_path_that_is_compiled_in_is_named(agon):
    book = agon.write("book.txt", "left")
    agon.write("m.c", f'#include <stdio.h>\nint main() {{ getchar(); fopen("{book}", "r"); }}')
    subprocess.run(["cc", "-g", agon.folder / "m.c", "-o", agon.folder / "m"], check=True)
    assert agon.json("bot", "keep", "v1", "cmd:./m")["shared"] == [str(book)]


def test_it_stays_with_the_environment_that_was_active(agon):
    write_bot(agon, "__import__('where').PATH")
    venv.create(agon.folder / ".venv", symlinks=True)
    packages = next(agon.folder.glob(".venv/lib/*/site-packages"))
    (packages / "where.py").write_text("PATH = 'project/move.txt'")
    active = {**os.environ, "PATH": f"{agon.folder}/.venv/bin:{os.environ['PATH']}"}
    agon("bot", "keep", "v1", "cmd:python project/bot.py", env=active)
    shutil.rmtree(agon.folder / ".venv")
    play(agon, "kept:v1")


def test_listing_and_removing(agon):
    assert agon.json("bot", "list") == []
    assert "bot keep" in agon.error("match", "snake", "-b", "kept:v1")
    agon("bot", "keep", "v1", "greedy")
    assert "never changes" in agon.error("bot", "keep", "V1", "random")
    for name in ("..", "a/b", "", "a=b"):
        assert "cannot name" in agon.error("bot", "keep", name, "random")
    assert "unknown" in agon.error("bot", "keep", "v2", "gredy")
    assert "cannot start" in agon.error("bot", "keep", "v2", f"cmd:{PYTHON} none.py")
    agon.error("bot", "remove", "v1", "v2")
    assert [(bot["spec"], bot["original_spec"]) for bot in agon.json("bot", "list")] == [
        ("kept:v1", "greedy")]
    agon("bot", "remove", "kept:v1")
    assert os.listdir(agon.folder / "data/agon/kept") == []


def test_a_kept_bot_of_format_1(agon):
    shutil.copytree(ROOT / "tests/stored/kept-1", agon.folder / "data/agon/kept/old")
    assert agon.json("bot", "list")[0]["original_spec"] == "cmd:sh bot.sh"
    play(agon, "kept:old")
