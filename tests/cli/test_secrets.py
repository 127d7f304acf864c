"""Nothing that is made to be shared holds a bot's arguments, or the seed of a contest in play."""

import base64
import json
import random
import re
import shlex
import shutil
import sqlite3
import string
import zlib

import pytest

from programs import PYTHON
from snake_server import Raw, SnakeServer
from support import ROOT

KEY = "q7Zx41vKw9mT"
# It logs its command line and its key, and gives up if there is a file `quit`.
ECHO = """
import json, os, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print("{}", flush=True)
    elif message["type"] == "turn":
        print("thinking", sys.argv, os.environ.get("API_KEY"), file=sys.stderr, flush=True)
        if os.path.exists("quit"):
            sys.exit("rejected " + sys.argv[-1].split("=")[-1] + os.environ.get("API_KEY", ""))
        print('{"action": "up"}', flush=True)
"""
SHORT = ["--set", "max_ticks=2"]


@pytest.fixture
def echo(agon):
    agon.write("mybot/bot.py", ECHO)


def report_text(agon, *flags):
    agon("report", "run.db", "-o", "r.html", *flags)
    page = agon.folder / "r.html"
    blocks = re.findall('type="text/plain">(.*?)</script>', page.read_text(), re.DOTALL)
    page.unlink()
    return b"".join(zlib.decompress(base64.b64decode(line))
                    for block in blocks for line in block.split()).decode(errors="replace")


def replay_text(agon, *flags, name="m.agr"):
    agon("replay", "export", "run.db:0", "-o", name, *flags)
    text = (agon.folder / name).read_text()
    (agon.folder / name).unlink()
    return text


def shared_texts(agon, *flags):
    return [report_text(agon, *flags), replay_text(agon, *flags),
            agon("export", "run.db", *flags).stdout,
            agon("export", "run.db", "--format", "csv", *flags).stdout]


def write_tournament(agon, spec):
    agon.write("t.toml", f"""game = "battlesnake"
        seeds = 1
        settings = {{max_ticks = 2}}
        bots = [{{spec = "random"}}, {{spec = {json.dumps(spec)}}}]""")


@pytest.mark.parametrize("command, name", [
    (f"{PYTHON} -m mybot.bot --api-key {KEY}", "mybot.bot"),
    (f"sh -c '{PYTHON} mybot/bot.py --token {KEY}'", "sh"),
    (f"{PYTHON} mybot/bot.py --env=API_KEY={KEY}", "mybot"),
    (f'{PYTHON} -u mybot/bot.py -H "Authorization: Bearer {KEY}"', "mybot"),
    (f"env API_KEY={KEY} {PYTHON} mybot/bot.py", "mybot"),
    (f"{PYTHON} mybot/bot.py {KEY}", "mybot"),
])
def test_no_argument_leaves_unless_it_is_asked_for(agon, echo, command, name):
    agon.write("quit", "")
    run = agon.json("tournament", "battlesnake", "-b", f"cmd:{command}", "-b", "random",
                    "--seeds", 1, "--out", "run.db")
    assert {row["bot"] for row in run["standings"]} == {name, "random"}
    assert all(KEY not in text and "rejected" in text for text in shared_texts(agon))
    assert KEY not in json.dumps(run) + replay_text(agon, name="m.jsonl")
    assert all(KEY in text for text in shared_texts(agon, "--show-private"))
    assert KEY in agon("logs", "run.db:0").stdout


def test_a_long_argument_is_hidden_where_a_fault_cuts_it_short(agon, echo):
    agon.write("quit", "")
    key = "".join(random.Random(1).choices(string.ascii_letters, k=400))
    agon("tournament", "battlesnake", "-b", f"cmd:{PYTHON} mybot/bot.py {key}", "-b", "random",
         "--seeds", 1, "--out", "run.db")
    assert not any(key[:8] in text for text in shared_texts(agon))


def test_a_recorded_match_keeps_its_logs_without_the_arguments(agon, echo):
    match = ["match", "battlesnake", "-b", f"cmd:{PYTHON} mybot/bot.py -k {KEY}", "-b", "random"]
    agon(*match, *SHORT, "--record", "a.agr")
    assert KEY not in (agon.folder / "a.agr").read_text()
    assert "thinking" in agon("logs", "a.agr").stdout
    agon("replay", "verify", "a.agr")
    agon(*match, *SHORT, "--record", "b.agr", "--show-private")
    assert KEY in agon("logs", "b.agr").stdout


def test_a_baseline_and_a_junit_report_hold_no_argument(agon, echo):
    write_tournament(agon, f"cmd:{PYTHON} -m mybot.bot --api-key {KEY}")
    agon("check", "t.toml", "--update")
    assert KEY.encode() not in (agon.folder / "t.golden").read_bytes()
    assert KEY not in agon("baseline", "t.toml", "--json").stdout
    agon.write("quit", "")
    failed = agon("check", "t.toml", "--junit", "r.xml", code=1)
    for text in (failed.stdout, (agon.folder / "r.xml").read_text()):
        assert "rejected" in text and KEY not in text
    assert KEY in agon("check", "t.toml", "--show-private", code=1).stdout


def test_a_new_key_needs_no_new_baseline(agon, echo):
    write_tournament(agon, f"cmd:{PYTHON} -m mybot.bot --api-key {KEY}")
    agon("check", "t.toml", "--update")
    write_tournament(agon, f"cmd:{PYTHON} -m mybot.bot --api-key another")
    agon("check", "t.toml")


def test_a_baseline_that_holds_arguments_checks_and_an_update_takes_them_out(agon, echo):
    golden = shutil.copy(ROOT / "tests/stored/baseline-1-arguments.golden",
                         agon.folder / "t.golden")
    assert KEY.encode() in golden.read_bytes()
    write_tournament(agon, f"cmd:{PYTHON} -m mybot.bot --api-key {KEY}")
    assert "--update" in agon("check", "t.toml").stdout
    agon("check", "t.toml", "--update")
    assert KEY.encode() not in golden.read_bytes()
    assert "--update" not in agon("check", "t.toml").stdout


@pytest.mark.parametrize("form", ["http://me:{key}@{host}/", "http://{host}/?k={key}"])
def test_the_login_and_query_of_a_url_stay_private(agon, form):
    server = SnakeServer()
    try:
        url = form.format(key=KEY, host=f"127.0.0.1:{server.port}")
        write_tournament(agon, url)
        agon("check", "t.toml", "--update")
        assert KEY.encode() not in (agon.folder / "t.golden").read_bytes()
        server.handlers["end"] = lambda _: Raw(f"unknown key {KEY}".encode(), 401)
        server.handlers["move"] = lambda body: (
            server.handlers["end"](body) if body["turn"] == 1 else {"move": "up"})
        agon("tournament", "t.toml", "--out", "run.db")
        assert KEY in agon("logs", "run.db:0").stdout
        assert not any(KEY in text for text in shared_texts(agon))
        server.handlers["info"] = server.handlers["end"]
        assert KEY not in agon.error("match", "battlesnake", "-b", url, "-b", "random", code=3)
    finally:
        server.stop()


@pytest.mark.parametrize("spec", [
    f"http://me:{KEY}@127.0.0.1:port", f"http://me:a/{KEY}@127.0.0.1:port",
    f"me:{KEY}@127.0.0.1:1", f"htp://me:{KEY}@127.0.0.1:1", f"python3 bot.py -k {KEY}",
    f"python3 bot.py --key={KEY}", f"cmd:API_KEY={KEY} python3 bot.py",
    f"cmd:'python3 bot.py -k {KEY}'",
    f"cmd:{PYTHON} -c 'import sys; sys.exit(str(sys.argv))' -k {KEY}"])
def test_an_error_does_not_repeat_a_mistyped_bot(agon, spec):
    assert KEY not in agon.error("match", "battlesnake", "-b", spec, "-b", "random", code=None)


def test_a_profile_holds_no_argument(agon, echo):
    profile = ["profile", "battlesnake", "-b", f"cmd:{PYTHON} -m mybot.bot -k {KEY}",
               "--seconds", 0.01, *SHORT]
    assert KEY not in agon(*profile, "--trace", "t.json").stdout
    assert KEY not in (agon.folder / "t.json").read_text()
    agon.write("quit", "")
    done = agon(*profile, "--json", code=None)
    assert KEY not in done.stdout + done.stderr


@pytest.mark.parametrize("command", [["match"], ["tournament", "--seeds", 1]])
def test_the_terminal_tells_bots_apart_that_differ_only_in_their_arguments(agon, echo, command):
    bots = [f"--bot=cmd:{PYTHON} mybot/bot.py --depth {depth}" for depth in (3, 4)]
    text = agon(*command, "battlesnake", *bots, *SHORT).stdout
    assert re.search(r"^mybot +is .*--depth 3\nmybot-2 +is .*--depth 4$", text, re.MULTILINE)


@pytest.fixture
def entrants(agon):
    for name in "ab":
        agon.write(f"{name}/bot.py", ECHO)
        agon.write(f"{name}/bot.toml", f"run = '{shlex.join([PYTHON, 'bot.py'])}'")
    return ["battlesnake", "-b", "entrant:a", "-b", "entrant:b", *SHORT]


def test_any_match_with_an_entrant_draws_its_seed(agon, entrants):
    assert len({1, agon.json("match", *entrants)["seed"],
                agon.json("match", *entrants)["seed"]}) == 3
    assert "share a seed" in agon.error("tournament", *entrants, "--shard", "0/2")


def test_the_seed_of_a_contest_shows_only_once_it_is_over(agon, entrants):
    seed = agon.json("tournament", *entrants, "--seeds", 2, "--out", "run.db")["seed"]
    assert seed > 1 and f"seed {seed}" in agon("standings", "run.db").stdout
    next_seed = agon.lines("export", "run.db")[3]["seed"]
    with sqlite3.connect(agon.folder / "run.db") as database:
        database.executescript("DELETE FROM matches WHERE match = 3; DELETE FROM notes")
    database.close()
    standings = agon.json("standings", "run.db")
    assert standings["seed"] is None
    for text in [json.dumps(standings), agon("standings", "run.db").stdout, *shared_texts(agon)]:
        assert str(seed) not in text and str(next_seed) not in text
    assert "--show-private" in agon.error("replay", "export", "run.db:2", "-o", "m.agr")
    assert agon.json("resume", "run.db")["seed"] == seed


def test_a_seed_that_is_no_secret_is_printed(agon):
    text = agon("tournament", "battlesnake", "--seeds", 1, "--seed", "random", "-o", "a.db").stdout
    assert f"seed {agon.json('standings', 'a.db')['seed']}" in text


@pytest.mark.parametrize("flags", [["--format", "csv"], []])
def test_terminal_escapes_in_a_name_stay_text_in_an_export(agon, flags):
    agon("tournament", "battlesnake", "-b", "a\x1b[2J\x9b1m\x7f=random", "-b", "random",
         "--seeds", 1, "--out", "a.db")
    assert not set("\x1b\x9b\x7f") & set(agon("export", "a.db", *flags).stdout)


def test_only_its_owner_may_read_a_run_that_holds_a_private_part(agon):
    agon.write("bot.py", ECHO)
    modes = []
    for name, words in {"plain": "", "keyed": f" --key {KEY}"}.items():
        agon("tournament", "battlesnake", "-b", f"cmd:{PYTHON} bot.py{words}", "-b",
             "random", "--seeds", 1, "-o", f"{name}.db", umask=0o022)
        modes.append((agon.folder / f"{name}.db").stat().st_mode & 0o777)
    assert modes == [0o644, 0o600]
    agon("add", "plain.db", "-b", f"late=cmd:{PYTHON} bot.py --key {KEY}")
    assert (agon.folder / "plain.db").stat().st_mode & 0o777 == 0o600
