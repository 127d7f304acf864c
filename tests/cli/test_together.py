"""Shared trek: the console, the master, the scoreboard and the files."""

import os
import random
import re
import shutil
import signal
import sqlite3
import stat
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from screens import needs_viewer
from shared_trek import FAREWELL, ORDERS, VIEW, WELCOME, Site, frame, hello
from support import PROGRAM, ROOT, compile_library, wait_until

pytestmark = needs_viewer

ENDLESS = ("--set", "max_ticks=100000")


@pytest.fixture
def site(agon):
    shared = Site(agon)
    yield shared
    shared.close()


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def verified_replays(site):
    replays = sorted((site.state / "replays").glob("*.agr"))
    site("replay", "verify", *replays)
    return replays


def ship_in_each_state(site, replay, number):
    states = site.agon.lines("replay", "dump", replay)
    return [ship for line in states for ship in line["state"]["ships"] if ship["number"] == number]


def test_a_ship_is_flown_by_keys_and_the_game_is_recorded(site, terminal):
    site.join_in(terminal, "--name", "Zoë", "-b", "settler", "--seed", 3, "--tick-ms", 30,
                 "--set", "respawn_ticks=10000", *ENDLESS)
    for part in "Zoë  ship 0", "Hull", "Local", "Map", "settler bot", "arrows steer", "q quit":
        terminal.expect(part)
    terminal.press("4", "Right", "s", "t")
    terminal.expect("Speed   4")
    terminal.expect("DOWN")
    terminal.press("c")
    terminal.expect("CLOAKED")
    terminal.press("Tab")
    terminal.expect("kills deaths score")
    terminal.press("?", "Space")
    terminal.expect("fog of war")
    terminal.press(*["Space"] * 15)
    terminal.expect("max_ticks +100000")
    terminal.press("q", "X")
    terminal.expect("DESTROYED")
    wait_until(lambda: site.scores().get("Zoë", {}).get("deaths") == 1)
    terminal.press("q")
    assert "You left game 1" in terminal.expect_exit()

    assert site.json("stop") == {"stopped": True}
    ship = ship_in_each_state(site, *verified_replays(site), 0)
    assert (ship[-1]["heading"] - ship[0]["heading"]) % 256 == 16
    assert (ship[-1]["speed"], ship[-1]["shields"], ship[-1]["cloak"]) == (4, False, True)


def test_a_vt100_gets_ascii_and_is_told_of_a_stop(site, terminal):
    site.join_in(terminal, "-t", "vt100", "--name", "Ada", "--tick-ms", 30)
    terminal.expect("Hull    ######")
    terminal.press("Up", "Up")
    terminal.expect("Speed   2")
    assert terminal.text().isascii()
    site("stop")
    assert "the game was stopped" in terminal.expect_exit()


@pytest.mark.parametrize("arguments, message", [
    (["-t", "hal9000"], "'hal9000' is not in terminfo"),
    (["-t", "dumb"], "cannot move the cursor"),
    (["--name", "x" * 17], "1 to 16 printable"),
    (["--name", "\x1b[2J"], "'\\x1b[2J' must be"),
    (["-b", "captian"], "The nearest is 'captain'"),
    (["--bots", 28, "-b", "random"], "no ship for a person"),
])
def test_bad_input_starts_no_master(site, arguments, message):
    client = site.client(*arguments)
    assert client.finish() == 2
    assert message in client.output
    assert not site.run.exists()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signalled_client_exits_with_130(site, number):
    site.host(*ENDLESS)
    client = site.client()
    client.expect("Hull")
    client.process.send_signal(number)
    assert client.finish() == 130


def test_a_replay_names_only_the_ships_that_were_flown(site):
    site.host("-b", "settler", *ENDLESS)
    site.call("Ada").view()
    site("stop")
    [replay] = verified_replays(site)
    assert [seat["bot"] for seat in site.json("logs", replay)] == ["Ada", "settler"] + [""] * 27


def test_thirty_at_once_get_one_master_and_29_ships(site):
    gate, opener = os.pipe()
    wait = ["bash", "-c", f'read -u {gate}; exec "$@"', "bash"]
    clients = [site.client("--name", f"p{number}", "--tick-ms", 250, before=wait, pass_fds=[gate])
               for number in range(30)]
    os.close(gate)
    os.close(opener)
    for client in clients:
        client.expect("Hull", "the game is full")
    [refused] = [client for client in clients if "Hull" not in client.output]
    assert refused.finish() == 2
    ships = [int(re.search(r"ship (\d+)", client.output)[1])
             for client in clients if client is not refused]
    assert sorted(ships) == list(range(29))
    assert site.log().count("master started") == 1


def test_a_joiner_gets_the_next_number_and_sees_only_its_own_view(site):
    site.host("--set", "ship_sensors=0", "--set", "planet_sensors=0", *ENDLESS)
    first = site.call("first")
    here = first.view()
    second = site.call("second")
    there = second.view()
    assert (here.seat, there.seat) == (0, 1) and there.tick > here.tick
    first.view(lambda view: view.tick > there.tick + 3)
    second.view(lambda view: view.tick > there.tick + 3)
    assert here.position in first.heard and here.position not in second.heard
    assert there.position not in first.heard
    first.close()
    assert site.call("third").view().seat == 2


def test_clients_that_die_freeze_or_send_rubbish_disturb_nobody(site):
    site.host(*ENDLESS, tick_ms=2)
    killed, frozen = site.client("--name", "killed"), site.client("--name", "frozen")
    killed.expect("Hull")
    frozen.expect("Hull")
    killed.process.kill()
    frozen.process.send_signal(signal.SIGSTOP)
    site.call().socket.sendall(hello("unfinished")[:5])
    flooder = site.call("flooder")
    flooder.socket.sendall(frame(ORDERS, bytes(7)) * 10000)
    rubbish = [random.Random(1).randbytes(4096), b"\xff\xff", frame(99), hello("twice"),
               frame(ORDERS, bytes([0, 10, 0, 0, 0, 0, 0])), frame(ORDERS, bytes(8)), frame(VIEW)]
    for number, bytes_ in enumerate(rubbish):
        vandal = site.call(f"vandal {number}")
        vandal.view()
        vandal.socket.sendall(bytes_)
        assert vandal.next(FAREWELL) is None
    stranger = site.call()
    stranger.socket.sendall(hello("from the future", protocol=2))
    assert b"speaks protocol 1" in stranger.next(FAREWELL)

    # Long enough to fill the frozen client's socket.
    player = site.call("player")
    start = player.view().tick
    player.view(lambda view: view.tick > start + 400)
    player.die()
    frozen.process.send_signal(signal.SIGCONT)
    os.write(frozen.terminal, b"c")
    frozen.expect("CLOAKED")
    assert "killed left" in site.log() and "frozen left" not in site.log()
    site("stop")
    assert len(verified_replays(site)) == 1


def test_after_the_master_is_killed_the_next_join_works(site):
    master = site.host(*ENDLESS, tick_ms=5)
    bystander = site.client("--name", "bystander")
    bystander.expect("Hull")
    site.call("Ada").die()
    wait_until(lambda: "Ada" in site.scores() and (site.state / "replays/game-1.agr").exists())
    master.kill()
    master.wait()
    assert bystander.finish() == 3 and "the master has gone" in bystander.output
    assert (site.run / "master.sock").exists()

    site.client("--name", "Ada").expect("game 2")
    site("stop")
    assert site.scores()["Ada"] == {"name": "Ada", "games": 2, "points": 0, "kills": 0,
                                    "deaths": 1, "best": 0}
    with closing(sqlite3.connect(site.state / "scores.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert len(verified_replays(site)) == 2


def test_games_follow_one_another_each_with_its_hook(site):
    name = "$(id) '); --é"
    hook = site.agon.write("config/agon/hook", '#!/bin/sh\necho "$1|$2" >> hooked\nexit 7\n')
    hook.chmod(0o700)
    site.agon.write("config/agon/trek.toml", '\ufeffHook = "hook"\r\n')
    master = site.host("--set", "max_ticks=20", "--bots", 2, "--linger", 0, tick_ms=5)
    player = site.call(name)
    wait_until(lambda: site.log().count("the hook exited with status 7") >= 2)
    player.close()
    assert master.wait() == 0
    assert not (site.run / "master.sock").exists()
    assert (site.agon.folder / "hooked").read_text().startswith(f"1|{name}\n2|{name}\n")
    assert site.scores()[name]["games"] == len(verified_replays(site)) >= 2
    assert name in site("scores").stdout


def test_a_config_key_in_two_spellings_is_refused(site):
    site.agon.write("config/agon/trek.toml", "keep_replays = 9\nKeep-Replays = 1")
    assert "keep_replays is given twice" in site.error("master")


@pytest.mark.parametrize("config, options, kept", [
    ("", [], 4), ("keep_replays = 2", [], 2), ("keep_replays = 2", ["--keep-replays", 1], 1)])
def test_replays_are_deleted_only_when_asked_and_oldest_first(site, config, options, kept):
    site.agon.write("config/agon/trek.toml", config)
    old = ["game-9.agr", "game-10.agr", "game-11.agr"]
    renamed = ["game-2-final.agr", "game-03.agr", "game-4.agr.gif", "best.agr"]
    site.host(*options)
    site("stop")
    for name in old + renamed:
        (site.state / "replays" / name).touch()
    site.host(*ENDLESS, *options)
    site.call("Ada").view()
    site("stop")
    left = {path.name for path in (site.state / "replays").iterdir()}
    assert left == {*renamed, *[*old, "game-12.agr"][-kept:]}
    assert re.findall(r"deleted (\S+),", site.log()) == old[:4 - kept]


def test_on_a_nearly_full_disk_games_go_on_unrecorded_and_players_are_told(site, tmp_path):
    site.environment["ASAN_OPTIONS"] = "verify_asan_link_order=0"
    site.environment["LD_PRELOAD"] = str(
        compile_library(ROOT / "tests/cli/plugins/little_room.c", tmp_path / "room.so"))
    site.host(*ENDLESS)
    client = site.client("--name", "Ada")
    client.expect("Hull")
    site("stop")
    assert client.finish() == 0
    assert "no replays are being saved" in client.output and "Its replay" not in client.output
    assert "game-1.agr was not saved" in site.log()
    assert not list((site.state / "replays").iterdir()) and "Ada" in site.scores()


def test_a_hook_that_hangs_delays_no_tick_and_is_ended(site):
    hook = site.agon.write("hook", "#!/bin/sh\necho $$ > id.new; mv id.new id; exec sleep 600\n")
    hook.chmod(0o700)
    site.host("--hook", hook, tick_ms=100)
    site.call("Ada").view(lambda view: view.tick > 1)
    wait_until((site.agon.folder / "id").exists)
    process = Path("/proc", (site.agon.folder / "id").read_text().strip())
    assert process.exists()
    wait_until(lambda: not process.exists())
    assert "the hook was ended after 5 s" in site.log()


def test_programs_fill_seats_and_one_that_fails_only_leaves(site):
    site.agon.write("bot.sh", 'read _; echo {}\nwhile read _; do eval "$1"; done\n')
    site.agon.write("fly.sh", """echo '{"action":{"speed":3}}'\n""")
    site.host("-b", "flier=cmd:sh bot.sh '. ./fly.sh'", "-b", "mute=cmd:sh bot.sh :",
              "--move-ms", 300, "--bank-ms", 1000, *ENDLESS)
    player = site.call("Ada")
    wait_until(lambda: "bot 'mute' left ship 2: timeout" in site.log())
    player.view(lambda view: view.tick > 60)
    site("stop")
    assert ship_in_each_state(site, *verified_replays(site), 1)[-1]["speed"] == 3
    assert list(site.scores()) == ["Ada"]


def test_a_plugin_that_hangs_loses_its_ship_and_logs_are_kept(site):
    library = compile_library(ROOT / "tests/cli/plugins/live.c", site.agon.folder / "live.so")
    site.host("-b", f"plugin:{library}#hang", "-b", f"plugin:{library}#crash",
              "--move-ms", 300, "--bank-ms", 1000, *ENDLESS)
    player = site.call("Ada")
    wait_until(lambda: "bot 'hang' left ship 1: timeout" in site.log())
    player.view(lambda view: view.tick > 60)
    site("stop")
    [replay] = verified_replays(site)
    assert "noise" in site.json("logs", replay)[2]["log"]
    ships = site.agon.lines("replay", "dump", replay)[-1]["state"]["ships"]
    assert 1 not in [ship["number"] for ship in ships]


def test_a_slow_plugin_uses_up_its_bank_and_loses_its_ship(site):
    library = compile_library(ROOT / "tests/cli/plugins/live.c", site.agon.folder / "live.so")
    site.host("-b", f"plugin:{library}#spend", "--move-ms", 20, "--bank-ms", 300, *ENDLESS,
              tick_ms=100)
    site.call("Ada")
    wait_until(lambda: "left in its bank" in site.log())


def test_a_master_that_stops_waits_for_a_locked_scoreboard(site):
    master = site.host(*ENDLESS)
    site.call("Ada").view()
    with closing(sqlite3.connect(site.state / "scores.db")) as database:
        database.execute("BEGIN IMMEDIATE")
        master.terminate()
        wait_until(lambda: "game 1 ended" in site.log())
    master.wait()
    assert site.scores()["Ada"]["games"] == 1


def test_a_master_that_cannot_start_says_why_through_the_client(site):
    site.host()
    site("stop")
    with closing(sqlite3.connect(site.state / "scores.db")) as database:
        database.execute("PRAGMA user_version = 2")
    assert "scores.db has format version 2" in site.error("scores")
    client = site.client()
    assert client.finish() == 2
    assert "scores.db has format version 2" in client.output


def test_a_locked_scoreboard_stops_no_game_and_loses_nothing(site):
    site.host()
    with closing(sqlite3.connect(site.state / "scores.db")) as database:
        database.execute("BEGIN IMMEDIATE")
        site.call("Ada").die()
        assert site.scores() == {}
    wait_until(lambda: site.scores().get("Ada", {}).get("deaths") == 1)


def test_clean_removes_only_leftovers_and_only_with_no_master(site):
    assert site.json("stop") == {"stopped": False}
    assert site.json("scores") == []
    master = site.host()
    draft = site.state / "replays/game-1.agr.77.part"
    draft.touch()
    assert "A master is running" in site("clean").stdout
    assert "already runs" in site.error("master")
    assert site.call("Ada").next(WELCOME)
    master.kill()
    master.wait()
    assert site.json("clean")["removed"] == [str(site.run / "master.sock"), str(draft)]
    assert (site.run / "master.lock").exists() and (site.state / "scores.db").exists()


def test_files_are_private_whatever_the_umask(site):
    site.host("--set", "max_ticks=5")
    site.call("Ada")
    wait_until(lambda: "game 1 ended" in site.log())
    paths = [site.run, site.run.parent, site.state, site.run / "master.sock",
             site.run / "master.lock", site.state / "replays/game-1.agr",
             *site.state.iterdir()]
    assert {path: mode(path) for path in paths} == {
        path: 0o700 if path.is_dir() else 0o600 for path in paths}


def test_unsafe_folders_are_refused(site, tmp_path):
    (tmp_path / "real").mkdir(0o700)
    (tmp_path / "link").symlink_to("real")
    (tmp_path / "open").mkdir()
    (tmp_path / "open").chmod(0o777)
    site.agon.write("home/diary.txt", "private")
    (tmp_path / "home").chmod(0o750)
    for option in "--run-dir", "--state-dir":
        assert "is a link" in site.error("master", option, "link/")
        assert "world-writable" in site.error("master", option, "open")
        assert "holds other files" in site.error("master", option, "home")
    assert mode(tmp_path / "home") == 0o750
    site.agon.write("bad.toml", '\nstate = "x"\n')
    assert "line 2: unknown key 'state'" in site.error("scores", "--config", "bad.toml")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as other users")
def test_only_members_of_the_group_can_join(site):
    crew = 61000
    ada, bob, eve = ({"user": id_, "group": id_, "extra_groups": groups}
                     for id_, groups in [(61001, [crew]), (61002, [crew]), (61003, [])])
    # Other users cannot reach the test's folder, and perhaps not the build's.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.chown(folder, ada["user"], crew)
        folder.chmod(0o755)
        program = shutil.copy(PROGRAM, folder)
        shutil.copy(f"{PROGRAM}-view", folder)
        shared = folder / "trek"
        places = ["--run-dir", shared, "--state-dir", shared]
        options = [*places, "--group", crew]

        def join(name, user, *arguments):
            return site.client("--name", name, *arguments, program=program, **user)

        try:
            join("Ada", ada, *options).expect("ship 0")
            join("Bob", bob, *options).expect("ship 1")
            for arguments, message in (options, "not in the group"), (places, "a stranger"):
                outsider = join("Eve", eve, *arguments)
                assert outsider.finish() == 2 and message in outsider.output
            connect = f"import socket; socket.socket(1).connect('{shared}/master.sock')"
            attempt = subprocess.run(["/usr/bin/python3", "-c", connect], capture_output=True,
                                     text=True, cwd=folder, **eve)
            assert "PermissionError" in attempt.stderr

            # Another member's master takes over the same files.
            site("stop", *options)
            join("Bob", bob, *options).expect("game 2")
        finally:
            site("stop", *options)
        # Its owner may read the scoreboard without --group, and that must shut nobody out.
        subprocess.run([program, "scores", *places], check=True, cwd=folder, **ada)
        scores = site.json("scores", *options)
        assert {row["name"]: row["games"] for row in scores} == {"Ada": 1, "Bob": 2}
        for path in shared, *shared.rglob("*"):
            assert (mode(path), path.stat().st_gid) == (0o770 if path.is_dir() else 0o660, crew)
