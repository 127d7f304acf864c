"""What entrants really hand in: archives, single files, and folders without a bot.toml."""

import io
import os
import random
import shutil
import stat
import tarfile
import zipfile

import pytest

from programs import seats, short

# It goes round in a square, which is all that a few ticks need.
SHELL = """#!/bin/sh
while read -r line; do
  case $line in
    *'"type":"start"'*) echo {}; set -- up right down left ;;
    *'"type":"turn"'*) echo "{\\"action\\":\\"$1\\"}"; set -- $2 $3 $4 $1 ;;
  esac
done
"""
PYTHON = """import sys
for line in sys.stdin:
    if '"type":"end"' not in line:
        print('{"action":"up"}', flush=True)
"""
C = r"""#include <stdio.h>
#include <string.h>
int main(void) {
  static char line[65536];
  while (fgets(line, sizeof line, stdin)) {
    if (!strstr(line, "\"type\":\"end\"")) puts("{\"action\":\"up\"}");
    fflush(stdout);
  }
}
"""


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def tarred(*members, compression="gz"):
    """Each member is (name, text), or (name, target, type) for a link."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=f"w:{compression}") as archive:
        for name, text, *link in members:
            member = tarfile.TarInfo(str(name))
            if link:
                member.type, member.linkname = link[0], str(text)
            else:
                member.size = len(text.encode())
            archive.addfile(member, io.BytesIO(str(text).encode()))
    return packed.getvalue()


def contest(agon, *flags, out="a.db"):
    """The names of those who played, and the reason for each who was left out."""
    run = agon.json("tournament", "battlesnake", "--entrants", "class", "-b", "random",
                    "--gauntlet", "random", "--seeds", 1, *short(2), "--out", out, *flags)
    assert {seat["fault"] for seat in seats(agon, out)} == {None}
    return ({row["bot"] for row in run["standings"]} - {"random"},
            {entry["entrant"]: entry["reason"] for entry in run["left_out"]})


def contents(folder):
    return {path: (path.lstat().st_mode, path.is_file() and path.read_bytes())
            for path in folder.rglob("*")}


def test_archives_single_files_and_bare_folders_are_entered_and_left_unchanged(agon):
    manifest = 'run = "./go"\nname = "Slinky"'
    for name, content in {
        "carol.zip": zipped({"my bot/bot.toml": manifest, "my bot/go": SHELL,
                             "__MACOSX/my bot/._go": ""}),
        "cy.tar.gz": tarred(("./bot.sh", SHELL)),
        "Dan.TAR.XZ": tarred(("a/b/play", SHELL), compression="xz"),
        "dave.py": PYTHON,
        "eve/bot.py": "import helper",
        "eve/helper.py": PYTHON,
        "fay/upload.zip": zipped({"zoë.sh": SHELL, "README.md": ""}),
        "gus.c": C,
        "hal.tar": tarred(("lib/real", SHELL), ("lib/twin", "lib/real", tarfile.LNKTYPE),
                          ("go", "lib/twin", tarfile.SYMTYPE), ("bot.toml", 'run = "./go"'),
                          compression=""),
        "-ida's bot.sh": SHELL,
        ".DS_Store": "",
    }.items():
        agon.write(f"class/{name}", content)
    before = contents(agon.folder / "class")
    assert contest(agon) == (
        {"Slinky", "cy", "Dan", "dave", "eve", "fay", "gus", "hal", "-ida's bot"}, {})
    assert contents(agon.folder / "class") == before


def test_whatever_cannot_be_entered_is_listed_with_the_reason(agon):
    whole = tarred(("bot.sh", SHELL), ("data", random.Random(1).randbytes(9000).hex()))
    expected = {
        "notes.txt": ("", "not a folder, an archive or a program"),
        "two.zip": (zipped({"a.py": "", "b.py": ""}), "any of a.py, b.py"),
        "versions.zip": (zipped({"v1/bot.py": "", "v2/bot.py": ""}), "any of v1, v2"),
        "both.zip": (zipped({"bot.py": "", "old/bot.toml": ""}), "any of old, bot.py"),
        "make.zip": (zipped({"bot.c": "", "Makefile": ""}), "build file"),
        "essay.zip": (zipped({"essay.pdf": ""}), "no bot.toml and no program"),
        "inner.zip": (zipped({"a.zip": zipped({"bot.sh": SHELL})}), "no bot.toml and no program"),
        "typo.zip": (zipped({"a/bot.toml": "run = x"}), "typo.zip/a/bot.toml, line 1"),
        "junk.zip": ("not an archive", "cannot be read"),
        "cut.tgz": (whole[:len(whole) // 2], "cannot be read"),
    }
    for name, (content, _) in expected.items():
        agon.write(f"class/{name}", content)
    agon.write("class/good.sh", SHELL)
    os.mkfifo(agon.folder / "class/pipe.zip")
    played, left_out = contest(agon)
    assert played == {"good"} and "neither a file nor a folder" in left_out.pop("pipe.zip")
    assert left_out.keys() == expected.keys()
    for name, (_, words) in expected.items():
        assert words in left_out[name]


def test_two_things_of_one_name_both_play_under_their_full_names(agon):
    agon.write("class/ann/bot.sh", SHELL)
    agon.write("class/ann.zip", zipped({"bot.sh": SHELL}))
    assert contest(agon) == ({"ann", "ann.zip"}, {})


def test_an_archive_reaches_nothing_outside_its_folder(agon):
    outside = agon.write("outside/secret", "secret").parent
    up = "../" * 20 + str(outside)
    link, twin = tarfile.SYMTYPE, tarfile.LNKTYPE
    archives = {
        "up.zip": zipped({f"{up}/new": ""}),
        "absolute.tgz": tarred((outside / "new", "")),
        "through.tgz": tarred(("a", outside, link), ("a/new", "")),
        "link-through.tgz": tarred(("a", outside, link), ("a/new", "x", link)),
        "over.tgz": tarred(("a", outside / "secret", link), ("a", "lost")),
        "twin.tgz": tarred(("a", outside / "secret", twin)),
        "twin-through.tgz": tarred(("a", outside, link), ("b", "a/secret", twin)),
        "manifest.tgz": tarred(("bot.toml", outside / "secret", link)),
    }
    for name, content in archives.items():
        agon.write(f"class/{name}", content)
    agon.write("class/good.sh", SHELL)
    before = contents(outside)
    played, left_out = contest(agon)
    assert played == {"good"} and left_out.keys() == archives.keys()
    assert "outside its folder" in left_out["up.zip"] and "is a link" in left_out["manifest.tgz"]
    assert not any("no program" in reason for reason in left_out.values())
    assert contents(outside) == before


def test_an_archive_cannot_unpack_past_the_limits(agon):
    header = tarfile.TarInfo("data")
    header.size = 513 * 2**20
    agon.write("large.tar", header.tobuf() + bytes(4096))
    agon.write("many.tgz", tarred(*[(".", "", tarfile.DIRTYPE)] * 20_001))
    for name in ("large.tar", "many.tgz"):
        assert "512 MiB or 20,000 files" in agon.error(
            "match", "battlesnake", "-b", f"entrant:{name}", "-b", "random")


def test_make_rebuilds_a_stale_program_that_was_handed_in_with_its_source(agon):
    agon.write("class/a/bot.toml", 'build = "make"\nrun = "./stale"')
    agon.write("class/a/Makefile", "stale: bot.sh\n\tcp bot.sh stale\n")
    agon.write("class/a/bot.sh", SHELL)
    shutil.copy("/bin/true", agon.folder / "class/a/stale")
    assert contest(agon) == ({"a"}, {})


def test_files_saved_on_windows_play(agon):
    windows = SHELL.replace("\n", "\r\n")
    for name, encoding in [("little", "utf-16-le"), ("big", "utf-16-be")]:
        manifest = f'\ufeffrun = "./bot"\r\nname = "{name} \U0001f40d"\r\n'
        agon.write(f"class/{name}/bot.toml", manifest.encode(encoding))
        agon.write(f"class/{name}/bot", windows)
    agon.write("class/mark/Bot.toml.txt", 'run = "./a"')
    agon.write("class/mark/a", "\ufeff" + SHELL)
    agon.write("class/bare.sh", windows.split("\n", 1)[1])
    assert contest(agon) == ({"little \U0001f40d", "big \U0001f40d", "mark", "bare"}, {})


@pytest.mark.parametrize("first_line", ["#!/bin/sh", "#!/usr/bin/env sh"])
def test_a_command_whose_first_line_ends_in_cr_is_told_so(agon, first_line):
    agon.write("bot", f"{first_line}\r\n{SHELL}").chmod(stat.S_IRWXU)
    assert "the #! line of ./bot ends in CR" in agon.error(
        "match", "battlesnake", "-b", "cmd:./bot", "-b", "random", code=3)


def test_an_archive_or_a_file_can_be_named_as_one_bot(agon):
    agon.write("carol.zip", zipped({"bot.sh": SHELL}))
    agon.write("dave.sh", SHELL)
    match = agon.json("match", "battlesnake", "-b", "entrant:carol.zip", "-b", "entrant:dave.sh",
                      *short())
    assert [(seat["bot"], seat["fault"]) for seat in match["seats"]] == [
        ("carol", None), ("dave", None)]


def test_a_contest_of_archives_and_files_shards_and_resumes(agon):
    agon.write("class/carol.zip", zipped({"bot.sh": SHELL}))
    agon.write("class/dave.sh", SHELL)
    agon.write("class/notes.txt", "")
    command = ["tournament", "battlesnake", "--entrants", "class", "--seed", 5, *short(2)]
    for shard in (0, 1):
        agon(*command, "--seeds", 2, "--shard", f"{shard}/2", "--out", f"{shard}.db")
    agon("merge", "0.db", "1.db", "--out", "merged.db")
    agon(*command, "--seeds", 1, "--out", "a.db")
    agon("resume", "a.db", "--seeds", 2)
    merged, resumed = (agon.json("standings", run) for run in ("merged.db", "a.db"))
    assert merged["matches"] == 4 and merged["digest"] == resumed["digest"]
    agon.write("class/carol.zip", zipped({"bot.sh": SHELL + "# new"}))
    assert "'carol' has changed" in agon.error("resume", "a.db", "--seeds", 3)
