"""Inputs past the limits of docs/limits.md, and strangers' files."""

import ctypes
import json
import os
import resource
import sqlite3
import struct
from contextlib import closing

import pytest

from support import PROGRAM, ROOT, compile_library

MIB = 1 << 20
DUEL = ("battlesnake", "-b", "random", "-b", "random")
TOURNAMENT = 'game = "battlesnake"\nseeds = 1\n' + '[[bots]]\nspec = "random"\n' * 2
READERS = {
    "replay": lambda file: ("replay", "verify", file),
    "position": lambda file: ("match", *DUEL, "--from", file),
    "level": lambda file: ("match", "burger", "-b", "random", "--set", f"level_file={file}"),
    "tournament": lambda file: ("tournament", file),
}


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    # AddressSanitizer reserves terabytes of addresses.
    if b"__asan_init" not in PROGRAM.read_bytes():
        resource.setrlimit(resource.RLIMIT_AS, (256 * MIB, 256 * MIB))


@pytest.fixture
def refusal(agon):
    """The message of a command that must refuse its input with little memory and time."""
    return lambda *arguments, **options: agon.error(*arguments, preexec_fn=cap, **options)


def sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as run, run:
        return run.execute(statement, values).fetchall()


def zstd_bomb(size):
    """A frame of `size` zeros, which takes four bytes for each 128 KiB."""
    def block(last):
        return (131072 << 3 | 2 | last).to_bytes(3, "little") + b"\0"
    return b"\x28\xb5\x2f\xfd\xe0" + struct.pack("<Q", size) + block(0) * (size // 131072 - 1) \
        + block(1)


def checksum(data):
    xxhash = ctypes.CDLL("libxxhash.so.0")
    xxhash.XXH3_64bits.restype = ctypes.c_uint64
    return xxhash.XXH3_64bits(data, ctypes.c_size_t(len(data)))


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


@pytest.mark.parametrize("kind", READERS)
def test_an_endless_or_huge_file_is_refused_unread(agon, refusal, kind):
    (agon.folder / "zero.toml").symlink_to("/dev/zero")
    assert "zero.toml is a device" in refusal(*READERS[kind]("zero.toml"))
    os.truncate(agon.write("huge.toml", ""), 1 << 36)
    assert "huge.toml is too large" in refusal(*READERS[kind]("huge.toml"))


def test_a_pipe_is_read_up_to_the_limit(refusal):
    assert "the limit is 8,192 bytes" in refusal(*READERS["level"]("/dev/stdin"), input="x" * 9000)


def test_an_endless_line_is_refused(refusal):
    with open("/dev/zero") as zeros:
        assert "line 1 is over" in refusal("step", "battlesnake", stdin=zeros)


def test_a_huge_file_is_neither_a_run_nor_a_baseline(agon, refusal):
    agon.write("t.toml", TOURNAMENT)
    os.truncate(agon.write("t.golden", ""), 1 << 36)
    assert "too large for a baseline" in refusal("check", "t.toml")
    for file in ("t.golden", "/dev/zero"):
        assert "is not a run" in refusal("standings", file)


@pytest.mark.parametrize("text, message", [
    pytest.param("a." * 400_000 + "a = 1", "over 10,000 dots", id="key"),
    pytest.param("[" + "a." * 400_000 + "a]", "over 10,000 dots", id="header"),
    pytest.param("a." * 10_000 + "a = 1", "unknown key 'a'", id="deepest"),
    pytest.param("a = " + "[" * 400_000, "nested value depth", id="list"),
    pytest.param("a = " + "{a = " * 100_000, "nested value depth", id="table"),
    pytest.param('game = "snake"\n' + '[[bots]]\nspec = "random"\n' * 1001, "at most 1000 bots",
                 id="bots"),
])
def test_a_tournament_file_past_a_limit_is_refused(agon, refusal, text, message):
    assert message in refusal("tournament", agon.write("t.toml", text))


@pytest.mark.parametrize("arguments, message", [
    (("--seeds", 10**9 + 1), "1000000000"),
    (("--seeds", 10**9), "1,000,000,000"),
    (("--seed", 2**53), "9007199254740991"),
    (("--seats", 17), "1 to 16 seats"),
    (("--jobs", 1025), "1024"),
    (("--shard", "0/1001"), "1000"),
    (("--set", "max_ticks=1000001"), "1000000"),
    (("-b", "n" * 101 + "=random"), "at most 100 bytes"),
])
def test_an_option_past_its_limit_is_refused_with_the_limit(agon, refusal, arguments, message):
    assert message in refusal("tournament", *DUEL, *arguments)
    assert list(agon.folder.rglob("*.db")) == []


@pytest.mark.parametrize("ticks, message", [
    (2_000_000_000, "a line for each tick"), (2**32 + 3, "damaged"), (3.5, "damaged"),
])
def test_a_replay_with_a_false_tick_count_is_refused(agon, refusal, ticks, message):
    agon("match", *DUEL, "--set", "max_ticks=3", "--record", "a.agr")
    text = (agon.folder / "a.agr").read_text().replace('"ticks":3', f'"ticks":{ticks}')
    assert message in refusal("replay", "verify", agon.write("b.agr", text))


def test_a_replay_of_millions_of_empty_lines_is_refused(agon, refusal):
    replay = agon.write("a.agr", "agon replay 1" + "\n" * 20_000_000)
    assert "10,000,000 lines" in refusal("replay", "verify", replay)


@pytest.mark.parametrize("make, message", [
    pytest.param(lambda: "[" * MIB, "nests more than 64", id="deep"),
    pytest.param(lambda: json.dumps(dict.fromkeys(range(200_000))), "1000 keys", id="wide"),
    pytest.param(lambda: "[" + "{}," * 300_000 + "0]", "damaged", id="long"),
    pytest.param(lambda: "0" * (32 * MIB + 1), "over 32 MiB", id="large"),
])
def test_json_that_would_be_slow_to_parse_is_refused(agon, refusal, make, message):
    agon("tournament", *DUEL, "--seeds", 1, "--out", "r.db")
    sql(agon.folder / "r.db", "UPDATE run SET definition = ?", make())
    assert message in refusal("standings", "r.db")


def test_a_run_with_a_zstd_bomb_is_refused(agon, refusal):
    agon("tournament", *DUEL, "--seeds", 1, "--out", "r.db")
    packed = b"\x82" + zstd_bomb(512 * MIB)
    packed += struct.pack("<Q", checksum(packed))[:4]
    for ticks, message in [(1024 * MIB, "over 256 MiB of actions"), (3, "actions are damaged")]:
        sql(agon.folder / "r.db", "UPDATE matches SET ticks = ?, actions = ?", ticks, packed)
        assert message in refusal("replay", "dump", "r.db:0")
        assert message in refusal("replay", "verify", "r.db", "--jobs", 1)


def test_a_far_match_number_costs_a_sequential_test_no_memory(agon):
    agon("sprt", "battlesnake", "--candidate", "random", "--baseline", "greedy", "--max-seeds", 2,
         "--out", "r.db", code=1)
    sql(agon.folder / "r.db", "UPDATE matches SET match = 999999999 WHERE match = 3")
    assert agon.json("standings", "r.db", preexec_fn=cap, code=1)["decision"] == "continue"


def test_a_run_with_a_computed_column_is_refused(agon, refusal):
    agon("tournament", *DUEL, "--seeds", 1, "--out", "r.db")
    sql(agon.folder / "r.db", "ALTER TABLE matches RENAME actions TO kept")
    sql(agon.folder / "r.db", "ALTER TABLE matches ADD actions AS (zeroblob(900000000))")
    assert "is not a run" in refusal("standings", "r.db")


@pytest.mark.parametrize("ticks, block, message", [
    pytest.param(3, zstd_bomb(1024 * MIB), "cannot be decompressed", id="bomb"),
    pytest.param(2_000_000_000, zstd_bomb(MIB), "an action for each seat and tick", id="ticks"),
])
def test_a_baseline_with_false_sizes_is_refused(agon, refusal, ticks, block, message):
    agon.write("t.toml", TOURNAMENT)
    agon("check", "t.toml", "--update")
    first, header, _ = (agon.folder / "t.golden").read_bytes().split(b"\n", 2)
    match = varint(ticks) + bytes(8) + bytes([2, 1, 0, 1, 0])
    forged = b"\n".join([first, header, varint(2) + match * 2 + varint(len(block)) + block])
    agon.write("t.golden", forged + b"%016x" % checksum(forged))
    assert message in refusal("check", "t.toml", "--jobs", 1)


def test_reading_a_strangers_run_starts_no_program_and_loads_no_plugin(agon):
    """Each bot leaves a file behind as soon as any of its code runs."""
    source = ROOT / "tests/cli/plugins/bots.c"
    library = compile_library(agon.write("marking.c", f"""
        #include "{source}"
        __attribute__((constructor)) void mark(void) {{ creat("{agon.folder}/loaded", 0600); }}
        """), agon.folder / "marking.so")
    agon.write("bot.sh", """touch started
        while read -r line; do
          case $line in *'"start"'*) echo '{}';; *'"turn"'*) echo '{"action":"up"}';; esac
        done""")
    agon("tournament", "battlesnake", "-b", f"plugin:{library}#circle", "-b", "cmd:sh bot.sh",
         "--seeds", 1, "--move-ms", 60_000, "--out", "r.db")
    marks = [agon.folder / "loaded", agon.folder / "started"]
    for mark in marks:
        mark.unlink()

    commands = ["standings r.db", "export r.db", "export r.db --format csv", "replay verify r.db",
                "report r.db -o r.html", "merge r.db --out all.db", "replay export r.db:0 -o a.agr",
                "replay export r.db:0 -o a.jsonl", "replay verify a.agr", "replay dump a.agr",
                "replay diff a.agr r.db:0", "replay render r.db:0 -o a.png", "logs r.db:0",
                "why r.db", "upgrade r.db", "bot ask battlesnake random r.db:0:1",
                "match battlesnake -b random -b random --from r.db:0:1"]
    if PROGRAM.with_name("agon-view").exists():
        commands.append("replay view r.db:0 --no-config -c quit")
    for command in commands:
        agon(*command.split())
        assert not any(mark.exists() for mark in marks), command


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_comment_ends_at_any_line_ending(agon, ending):
    def digest(name, text):
        return agon.json("tournament", agon.write(name, text))["digest"]
    saved = "\ufeff# a duel\n" + TOURNAMENT
    assert digest("é 1.toml", saved.replace("\n", ending)) == digest("clean.toml", TOURNAMENT)
