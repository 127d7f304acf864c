"""Each guide, followed as a reader would, with the installed agon."""

import os
import re
import subprocess
import zipfile

from referees import HERE
from support import ROOT


def follow(name, folder, prefix):
    """Runs `sh` blocks, and checks that they print the `text` blocks after them. Any other block
    goes into the file that was named last before it."""
    environment = {**os.environ, "PATH": f"{prefix}/bin:/usr/bin:{os.environ['PATH']}",
                   "CMAKE_PREFIX_PATH": str(prefix), "XDG_DATA_HOME": str(folder / ".data")}
    page = (ROOT / "docs/guides" / name).read_text()
    printed = ""
    for prose, kind, block in re.findall(r"(.*?)```(\w+)\n(.*?)```", page, re.DOTALL):
        if kind == "sh":
            script = re.sub(r"agon replay view .*", r"\g<0> -c quit", block)
            done = subprocess.run(["bash", "-ec", script + "pwd"], cwd=folder, env=environment,
                                  capture_output=True, text=True)
            assert done.returncode == 0, f"{block}{done.stdout}{done.stderr}"
            printed, _, last_line = done.stdout.rstrip("\n").rpartition("\n")
            folder = folder / last_line
        elif kind == "text":
            assert [line for line in block.splitlines() if line not in printed] == [], printed
        else:
            file = folder / re.findall(r"`([^`]+)`:", prose)[-1]
            file.write_text(patched(file.read_text(), block) if kind == "diff" else block)
    return folder


def patched(text, diff):
    def side(marks):
        return "".join(line[1:] for line in diff.splitlines(True) if line[0] in marks)
    assert text.count(side(" -")) == 1
    return text.replace(side(" -"), side(" +"))


def test_a_battlesnake_author_gets_through_three_versions(tmp_path, prefix):
    follow("battlesnake.md", tmp_path, prefix)
    assert sorted(os.listdir(tmp_path / ".data/agon/kept")) == ["v1", "v2", "v3"]


def test_a_codingame_author_compares_two_builds(tmp_path, prefix):
    subprocess.run(["javac", "-J-XX:TieredStopAtLevel=1", "-d", tmp_path, *HERE.glob("*.java")],
                   check=True)
    with zipfile.ZipFile(tmp_path / "seed.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\nMain-Class: Fork\n")
        for file in tmp_path.rglob("*.class"):
            jar.write(file, file.relative_to(tmp_path))
    (tmp_path / "referee.jar").symlink_to("seed.jar")
    for name, reply in {"old": "$((number % 5))", "new": "4"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\nwhile read -r number; do echo {reply}; done\n")
        (tmp_path / name).chmod(0o755)
    follow("codingame.md", tmp_path, prefix)
    assert all((tmp_path / name).exists() for name in ("game.json", "first.json", "league.html"))


def test_a_teacher_runs_a_contest(tmp_path, prefix):
    follow("teaching.md", tmp_path, prefix)
    results = (tmp_path / "results.csv").read_text()
    assert [name in results for name in ("ann", "ben", "cleo", "dev")] == [True, True, False, True]


def test_an_engine_developer_catches_a_bug(tmp_path, prefix):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    assert (follow("engine.md", tmp_path, prefix) / "play.golden").exists()
