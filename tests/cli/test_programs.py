"""Bots that are programs: the protocol, their logs, and those that break the rules."""

import json
import re
import shutil

import pytest

from programs import BOT, PYTHON, bot, logs, seats, short
from support import GAMES


def digest_of(agon, *arguments):
    run = agon.json("tournament", "battlesnake", *arguments, "-b", "random", "--seeds", 3, *short())
    assert [row["faults"] for row in run["standings"]] == [0, 0]
    return run["digest"]


def test_the_messages_are_as_documented(agon):
    match = agon.json("match", "battlesnake", "-b", "random", *bot("spy"), *short(2),
                      "--record", "a.agr")
    start, first, second, end = map(json.loads, logs(agon, "a.agr")["spy"].splitlines()[1:])
    assert list(start) == ["type", "protocol", "game", "seat", "seats", "seed", "config",
                           "move_ms", "bank_ms"]
    assert [start[key] for key in list(start)[:5]] == ["start", 1, "battlesnake", 1, 2]
    assert start["config"]["max_ticks"] == 2
    states = [line["state"] for line in agon.lines("replay", "dump", "a.agr")]
    for tick, turn in enumerate([first, second]):
        assert (turn["type"], turn["tick"], turn["bank_ms"]) == ("turn", tick, 2000)
        assert turn["view"] == {key: states[tick][key] for key in ("snakes", "food", "hazards")}
    seat = match["seats"][1]
    assert end == {"type": "end", "rank": seat["rank"], "score": seat["score"]}


@pytest.mark.parametrize("game", GAMES)
def test_nothing_that_a_bot_gets_holds_the_world_seed(agon, game):
    seed = 7_654_321_987_123
    agon.json("match", game, *bot("spy", name="a"), *bot("spy", name="b"), "--seed", seed,
              *short(2), "--record", "a.agr")
    assert str(seed) in (agon.folder / "a.agr").read_text()
    streams = re.findall(r'"([0-9a-f]{16})"', agon("replay", "dump", "a.agr").stdout)
    own_seeds = set()
    for log in logs(agon, "a.agr").values():
        assert '"type":"turn"' in log
        assert not [secret for secret in [str(seed), f"{seed:x}", *streams] if secret in log]
        own_seeds.add(json.loads(log.splitlines()[1])["seed"])
    assert len(own_seeds) == 2


@pytest.mark.parametrize("flags, counts", [([], [1, 2, 3, 4]), (["--fresh"], [1, 1, 1, 1])])
def test_a_process_is_kept_unless_fresh_and_each_log_stays_with_its_match(agon, flags, counts):
    agon.json("tournament", "battlesnake", *bot("count"), "-b", "random", "--seeds", 2, *short(),
              "--jobs", 1, "--out", "a.db", *flags)
    ranks = [seat["rank"] for seat in seats(agon, "a.db") if seat["bot"] == "count"]
    assert [logs(agon, f"a.db:{match}")["count"] for match in range(4)] == [
        f"match {count}\nrank {rank}\n" for count, rank in zip(counts, ranks)]


@pytest.mark.parametrize("habit", ["loud", "chatty", "windows", "dribble", "once"])
def test_harmless_habits_change_nothing(agon, habit):
    assert digest_of(agon, *bot(habit, name="a")) == digest_of(agon, *bot("plain", name="a"))


def test_an_action_counts_beside_half_an_emoji_and_a_huge_number(agon):
    assert digest_of(agon, *bot("boastful", name="a")) == digest_of(agon, *bot("plain", name="a"))


def test_a_long_log_is_capped_and_says_so(agon):
    agon.json("match", "battlesnake", *bot("loud"), *bot("loud", name="twin"), *short(),
              "--bank-ms", 0, "--log-kb", 32, "--record", "a.agr")
    for log in logs(agon, "a.agr").values():
        assert 32_768 < len(log) < 33_000
        assert f"log cut here: {8 * 2**20 - 32_768:,} bytes left out" in log


def test_stray_output_is_logged_and_shown_safely(agon):
    agon.json("match", "battlesnake", *bot("chatty"), "-b", "random", *short(1),
              "--record", "a.agr")
    assert logs(agon, "a.agr")["chatty"] == 'thinking\n\n{"depth":3}\n[1]\n\x1b[2J\n'
    assert "\x1b" not in agon("logs", "a.agr").stdout


def test_a_view_larger_than_a_pipe_arrives_whole(agon):
    agon.write("big.py", """
import fcntl, json, sys
sys.stdin.readline()
fcntl.fcntl(0, fcntl.F_SETPIPE_SZ, 4096)  # all that the kernel gives a user who holds many pipes
print("{}", flush=True)
for line in sys.stdin:
    print(len(line), json.loads(line)["type"], file=sys.stderr)
    print('{"action":{}}', flush=True)
""")
    match = agon.json("match", "burger", "-b", f"cmd:{PYTHON} big.py", "--set", "enemies=12",
                      "--set", "level=4", *short(3), "--record", "a.agr")
    assert match["seats"][0]["fault"] is None
    sizes = re.findall(r"(\d+) turn", logs(agon, "a.agr")["big"])
    assert len(sizes) == 3 and all(int(size) > 4096 for size in sizes)


@pytest.mark.parametrize("habit, fault, words", [
    (["exit"], "crash", "exited with status 7. Its log ends with 'last words'"),
    (["deaf"], "crash", "exited with status 7"),
    (["segfault"], "crash", "signal 11"),
    (["close"], "crash", "closed its standard output"),
    (["hang"], "timeout", "longer than its 150 ms"),
    (["stop"], "timeout", "wall-clock ceiling"),
    (["spin"], "timeout", "longer than its 150 ms"),
    (["late", 1500], "timeout", "longer than its 150 ms"),
    (["junk"], "timeout", "It wrote 'junk', which is not"),
    (["mutter"], "timeout", "longer than its 150 ms"),
    (["objects"], "timeout", "with an \"action\""),
    (["shout"], "timeout", "Its log ends with"),
    (["unended"], "timeout", "no newline after it"),
    (["mute"], "timeout", "flush"),
    (["endless"], "bad-reply", "4 MiB with no newline"),
    (["twice"], "bad-reply", "second action"),
    (["reply", '{"action":"upp"}'], "bad-reply", "nearest is 'up'"),
    (["reply", '{"action":null}'], "bad-reply", "null"),
    (["reply", '{"action":' + "[" * 500 + "]" * 500 + "}"], "bad-reply", "nests"),
], ids=lambda value: value[0] if isinstance(value, list) else "")
def test_misbehaving_costs_that_bot_that_match_alone(agon, habit, fault, words):
    agon.json("tournament", "battlesnake", *bot(*habit, name="bad"), *bot("plain"), "--seeds", 1,
              *short(40), "--move-ms", 150, "--bank-ms", 0, "--jobs", 1, "--out", "a.db")
    matches = agon.lines("export", "a.db", "--show-private")
    assert len(matches) == 2
    for match in matches:
        bad, good = sorted(match["seats"], key=lambda seat: seat["bot"])
        assert (bad["fault"], bad["rank"], good["fault"], good["rank"]) == (fault, 2, None, 1)
        assert words in bad["detail"]
        # Each match starts afresh, so no late reply is taken for another turn's.
        moves = [line["actions"][match["seats"].index(bad)]
                 for line in agon.lines("replay", "dump", f"a.db:{match['match']}")[1:4]]
        assert moves == ["up", "right", "down"]
    agon("replay", "verify", "a.db")


def test_an_action_with_parts_is_checked_part_by_part(agon):
    agon.write("bot.sh", "read -r _; echo {}; read -r _; echo '{\"action\":{\"speed\":10}}'; cat")
    seat = agon.json("match", "trek", "-b", "cmd:sh bot.sh", "-b", "random", *short())["seats"][0]
    assert seat["fault"] == "bad-reply" and "action.speed is 10" in seat["detail"]


@pytest.mark.parametrize("command, words", [
    ("./missing", "No such file"),
    ("missing-program", "No such file"),
    ("./plain.txt", "chmod +x"),
    ("./folder", "Permission denied"),
    (f"{PYTHON} missing.py", "can't open file"),
    (f"{PYTHON} -c 'import missing'", "No module named"),
    ("true", "exited with status 0"),
    ("sleep 600", "--start-ms"),
])
def test_a_bot_that_cannot_start_stops_the_run_before_it_begins(agon, command, words):
    agon.write("plain.txt", "text")
    agon.write("folder/file", "text")
    message = agon.error("tournament", "battlesnake", "-b", "random", "-b", f"mine=cmd:{command}",
                         "--start-ms", 300, "--out", "a.db", code=3)
    assert "bot 'mine'" in message and words in message
    assert not (agon.folder / "a.db").exists()


def test_a_program_that_vanishes_stops_the_run_and_is_not_scored(agon):
    script = agon.write("bot.sh", '#!/bin/sh\n[ -e tried ] && rm "$0"\ntouch tried\n'
                        f'exec {PYTHON} "{BOT}"\n')
    script.chmod(0o755)
    message = agon.error("tournament", "battlesnake", "-b", "cmd:./bot.sh", "-b", "random",
                         "--fresh", "--jobs", 1, *short(), "--out", "a.db", code=3)
    assert "No such file" in message and "resume" in message
    assert [seat["fault"] for seat in seats(agon, "a.db")] == [None, None]


@pytest.mark.parametrize("command, words", [
    ("", "empty"), ("python3 'bot.py", "never closes"), ("bot | tee log", "without a shell")])
def test_a_command_that_makes_no_sense_is_bad_input(agon, command, words):
    assert words in agon.error("match", "battlesnake", "-b", f"cmd:{command}", "-b", "random")


@pytest.mark.parametrize("spec, hinted", [("python3 bot.py", True), ("127.0.0.1:8000", True),
                                          ("monte-carlo:dept=3", False)])
def test_a_spec_without_its_prefix_is_told_the_prefixes(agon, spec, hinted):
    assert ("'cmd:COMMAND'" in agon.error("match", "battlesnake", "-b", spec)) == hinted


def test_a_variable_needs_env(agon):
    assert "put env first" in agon.error("match", "snake", "-b", "cmd:A=/b python3 bot.py", code=3)


def test_words_are_split_as_a_shell_would_and_not_expanded(agon):
    words = r"""a\ b "c \"d\" \e" 'f\g'h '' $HOME * 'x;y'"""
    agon.json("match", "battlesnake", "-b", f"spy=cmd:{PYTHON} '{BOT}' spy {words}", "-b", "random",
              *short(1), "--record", "a.agr", "--show-private")
    expected = [str(BOT), "spy", "a b", r'c "d" \e', r"f\gh", "", "$HOME", "*", "x;y"]
    assert logs(agon, "a.agr")["spy"].startswith(str(expected))


def test_a_bot_is_named_after_its_file_or_folder(agon):
    for path in ("bots/mine/bot.py", "bots/sly.py", "other/mine/src/main.py"):
        agon.write(path, BOT.read_text())
    match = agon.json("match", "battlesnake", "-b", "cmd:python3 bots/mine/bot.py",
                      "-b", f"cmd:{PYTHON} -I bots/sly.py",
                      "-b", "cmd:python3 other/mine/src/main.py", *short(1))
    assert [seat["bot"] for seat in match["seats"]] == ["mine", "sly", "mine-2"]


@pytest.mark.parametrize("changed", ["python", "bot.py", "weights.bin"])
def test_resume_refuses_once_a_bots_file_has_changed(agon, changed):
    agon.write("python", f'#!/bin/sh\nexec {PYTHON} "$@"\n').chmod(0o755)
    shutil.copy(BOT, agon.folder)
    agon.write("weights.bin", "1")
    agon.json("tournament", "battlesnake", "-b", "mine=cmd:./python bot.py plain --net=weights.bin",
              "-b", "random", "--seeds", 1, *short(), "--out", "a.db")
    assert agon.json("resume", agon.folder / "a.db", "--seeds", 2, cwd="/")["matches"] == 4
    agon.write(changed, (agon.folder / changed).read_text() + "\n")
    assert "bot 'mine' has changed" in agon.error("resume", "a.db", "--seeds", 3)


def test_the_replay_of_bots_that_play_by_chance_needs_no_bots(agon):
    shutil.copy(BOT, agon.folder)
    match = agon.json("match", "snake", *["-b", f"cmd:{PYTHON} bot.py dice"] * 2, *short(50),
                      "--record", "a.agr")
    (agon.folder / "bot.py").unlink()
    agon("replay", "verify", "a.agr")
    assert len(agon.lines("replay", "dump", "a.agr")) == match["ticks"] + 1
