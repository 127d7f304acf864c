"""`play`: by keys in a real terminal and window, and by commands alone."""

import json
import os
import re
import shutil
import signal
import stat
import subprocess

import pytest

from screens import needs_viewer, private_home
from snake_server import SnakeServer
from support import BUILD, GAMES, PATIENCE_S, ROOT, compile_library, wait_until

pytestmark = needs_viewer

RECORD = ("--record", "a.agr")
LEFT_BOT = """read x; echo {}; echo hello >&2
while read x; do echo '{"action":"left"}'; done"""


@pytest.fixture(scope="session")
def live(tmp_path_factory):
    library = tmp_path_factory.mktemp("live") / "live.so"
    return compile_library(ROOT / "tests/cli/plugins/live.c", library)


def script(agon, *arguments, game="snake", code=0, **variables):
    """A game that commands run to its end, which needs no screen."""
    return agon("play", game, *arguments, "quit", *RECORD, code=code,
                env={**os.environ, **private_home(agon.folder), **variables})


def refusal(agon, *arguments, code=2, **options):
    return script(agon, *arguments, code=code, **options).stderr


def recorded(agon):
    """The lines of the replay, which must verify."""
    agon("replay", "verify", "a.agr")
    return agon.lines("replay", "dump", "a.agr")


def actions(agon, seat):
    return [line["actions"][seat] for line in recorded(agon)[1:]]


def play_by_hand(terminal, game, *more, ticks):
    """Presses each list of keys, and runs one tick after it."""
    terminal.start("play", game, "pause", *RECORD, *more)
    for tick, keys in enumerate(ticks):
        terminal.expect(f"tick {tick} ")
        terminal.press(*keys)
        terminal.command("step")
    terminal.expect(f"tick {len(ticks)} ")
    terminal.press("Q")
    return terminal.expect_exit()


def test_two_people_share_a_keyboard_and_each_snake_buffers_two_keys(agon, terminal):
    printed = play_by_hand(terminal, "snake", "--humans", 2,
                           ticks=[["Up", "a", "Left", "Down"], [], [], ["s"]])
    assert actions(agon, 0) == ["up", "left", "keep", "keep"]
    assert actions(agon, 1) == ["left", "keep", "keep", "down"]
    assert re.search(r"1 +human-2 +1 +0 +length 1", printed) and "replay view a.agr" in printed


def test_a_game_that_ends_by_an_error_is_recorded(agon):
    assert "The game so far is in a.agr" in refusal(agon, "--humans", 0, "step 50", "wall 1")
    assert len(actions(agon, 0)) == 50


def test_a_battlesnake_goes_straight_on_and_never_reverses(agon, terminal):
    play_by_hand(terminal, "battlesnake", "--seats", 1, "--set", "width=19", "--set", "height=19",
                 "--seed", 3, ticks=[["Left"], ["Right"], ["Down"], []])
    assert actions(agon, 0) == ["left", "left", "down", "down"]


def test_the_chef_walks_until_stopped_and_throws_pepper_once(agon, terminal):
    play_by_hand(terminal, "burger", ticks=[["Left"], ["Enter"], [], ["."]])
    assert [(action["move"], action["pepper"]) for action in actions(agon, 0)] == [
        ("left", False), ("left", True), ("left", False), ("none", False)]


def test_a_ship_keeps_its_orders_and_fires_once(agon, terminal):
    play_by_hand(terminal, "trek", ticks=[["5", "Right"], ["t", "s"], []])
    heading = (recorded(agon)[0]["state"]["ships"][0]["heading"] + 16) % 256
    assert [(action["heading"], action["speed"], action["shields"], action["weapon"])
            for action in actions(agon, 0)] == [
        (heading, 5, True, "hold"), (heading, 5, False, "torpedo"), (heading, 5, False, "hold")]


@pytest.mark.parametrize("game, hint", zip(GAMES, ["arrows steer", "arrows steer", "enter pepper",
                                                   "p: phaser"]))
def test_a_game_runs_to_its_end_and_is_recorded_where_the_user_is_told(agon, terminal, game, hint):
    terminal.start("play", game, "--set", "max_ticks=6", "delay 10")
    terminal.expect(hint)
    terminal.press("Up")
    terminal.expect("Game over")
    [file] = (agon.folder / "state/agon/replays").iterdir()
    agon("replay", "verify", file)
    terminal.press("q")
    assert f"replay view {file}" in terminal.expect_exit()


def test_each_person_can_tell_their_snake_without_colour(terminal):
    terminal.start("play", "snake", "--humans", 2, "-b", "greedy", "pause", size=(100, 30))
    terminal.expect(r"0@ human .* 1% human-2 .* 2  greedy")
    board = "".join(line for line in terminal.text().splitlines() if "│" in line)
    assert (board.count("@"), board.count("%")) == (1, 1)


def test_a_ship_has_gauges_and_its_keys_stand_apart(terminal):
    terminal.start("play", "trek", "pause")
    terminal.expect(r"Shield +■+ 100\n.*Hull +■+ 100\n.*Fuel +■+ 100")
    terminal.expect(r"left: turn left  right: turn right\n(.*\n)*.*planet   X: self-destruct")


def test_a_lost_life_is_shown_and_takes_no_tick(agon, terminal):
    terminal.start("play", "burger", "--set", "lives=1", "delay 0", *RECORD)
    terminal.expect(r"lives 1 (.*\n)* Caught! 0 lives left")
    terminal.expect("Game over")
    terminal.press("q")
    terminal.expect_exit()
    assert [line["state"]["lives"] for line in recorded(agon)[-2:]] == [1, 0]


def test_playing_again_keeps_each_replay_and_the_best_score(agon, terminal):
    terminal.start("play", "battlesnake", "--seats", 1, "delay 0", *RECORD)
    first = int(terminal.expect(r"High score: (\d+)")[1])
    [kept] = (agon.folder / "state/agon/high-scores").iterdir()
    assert int(kept.read_text()) == first
    for best, said in ((999, "High score: 999"), (-1, "A new high score! The last was -1.")):
        kept.write_text(str(best))
        terminal.press("R")
        terminal.expect(said)
    assert int(kept.read_text()) >= 0
    terminal.press("q")
    assert re.findall(r"battlesnake, seed (\d)", terminal.expect_exit()) == ["1", "2", "3"]
    agon("replay", "verify", "a.agr", *(agon.folder / "state/agon/replays").iterdir())
    assert len(list((agon.folder / "state/agon/replays").iterdir())) == 2


def test_a_stored_high_score_is_found(agon, terminal):
    shutil.copytree(ROOT / "tests/stored/high-scores-1", agon.folder / "state/agon/high-scores")
    terminal.start("play", "battlesnake", "--seats", 1, "delay 0", *RECORD)
    terminal.expect("High score: 999")


@pytest.mark.parametrize("game, is_low", [("snake", True), ("battlesnake", False)])
def test_a_window_opens_no_taller_than_its_board_needs(agon, display, game, is_low):
    agon.start("play", game, "pause", "--window", env=display.environment)
    display.on_window("windowfocus", "--sync")
    _, top, _, bottom = wait_until(lambda: display.box_of((0x26, 0x26, 0x30)))  # the two bars
    assert (bottom - top < 560) == is_low


def test_the_keys_that_are_never_queued(agon, terminal):
    terminal.start("play", "snake", "--humans", 0, "--set", "respawn=1000", "kill 1", *RECORD)
    terminal.expect(r"tick [1-9]\d*  50 ms")
    terminal.press("Space", "-", "-", "+")
    terminal.expect(r"60 ms  paused")
    terminal.expect(r"1 +greedy-2 +\d +0 +waiting")
    terminal.press("1", "q")
    terminal.expect("Quit this game")
    terminal.press("n", "Space")
    tick = int(terminal.expect(r"tick (\d+)  60 ms   ")[1])
    wait_until(lambda: int(terminal.expect(r"tick (\d+) ")[1]) > tick)
    terminal.press("q", "y")
    terminal.expect_exit()
    assert '"kind":"reset"' in (agon.folder / "a.agr").read_text() and recorded(agon)


def test_commands_come_by_four_routes_in_order_and_go_into_the_replay(agon, terminal, live):
    agon.write("config/agon/snake.rc", "pause\nwall 0 0, 3 0\ncmdfifo in\n")
    terminal.start("play", "snake", "wall 0 1, 3 1", "-b", f"plugin:{live}#listen", *RECORD)
    terminal.expect("Built wall 1")
    assert stat.S_IMODE((agon.folder / "in").stat().st_mode) == 0o600
    terminal.command("wall 0 2, 3 2")
    terminal.expect("Built wall 2")
    terminal.command("steer")
    terminal.expect("usage: steer down: go down from now on")
    agon.write("in", "x" * 256 + "\n")
    terminal.expect("at most 255 bytes")
    agon.write("in", "steer down\nstep\nquit\n")
    terminal.expect_exit()
    last = recorded(agon)[-1]
    assert [wall["start"] for wall in last["state"]["walls"]] == [[0, 0], [0, 1], [0, 2]]
    assert last["state"]["mfprob"] == 33 and last["actions"][1] == "down"


def test_every_player_reads_all_keys_up_to_128_a_tick(agon, terminal, live):
    terminal.start("play", "snake", "pause", *["-b", f"plugin:{live}#listen"] * 2, *RECORD)
    terminal.expect("tick 0 ")
    terminal.press("Up", "+", "3", *"x" * 130)
    terminal.expect("Keys were dropped")
    terminal.command("step 2")
    terminal.press("Q")
    terminal.expect_exit()
    assert [actions(agon, seat) for seat in range(3)] == [["up", "keep"]] * 3
    assert re.findall(r"key (\d+)", agon("logs", "a.agr").stdout) == (
        [str(0x110001)] + ["120"] * 127) * 2


def test_bots_that_dawdle_crash_or_hang_stop_nothing(agon, terminal, live):
    bots = [f"-bplugin:{live}#{name}" for name in ("dawdle", "crash", "hang")]
    terminal.start("play", "snake", "--humans", 0, *bots, "--move-ms", 1500, "--bank-ms", 0,
                   "delay 20", *RECORD)
    terminal.expect(r"hang forfeits \(timeout\)")
    os.kill(terminal.pid(), signal.SIGTERM)
    printed = terminal.expect_exit(130)
    assert re.search(r"crash: was killed by signal 6", printed) and "noise" not in printed
    assert re.search(r"dawdle was late for \d+ moves", printed)
    assert re.search(r"hang was late for \d\d+ moves", printed)
    assert len(recorded(agon)) > 10 and "noise" in agon("logs", "a.agr").stdout


def test_a_plugin_has_one_bank_for_the_whole_game_as_in_a_match(agon, live):
    table = ["-b", f"plugin:{live}#spend", "-b", "random", "--move-ms", 20, "--bank-ms", 300,
             "--set", "max_ticks=100"]
    played = json.loads(script(agon, "--humans", 0, *table, "--json", "step 100").stdout)
    for result in played, agon.json("match", "snake", *table):
        assert "left in its bank" in json.dumps(result)


def test_a_bot_that_is_removed_leaves_its_log(agon):
    agon.write("bot.sh", LEFT_BOT)
    script(agon, "-b", "cmd:sh bot.sh", "step 2", "destroy 1", "step")
    assert "hello" in agon("logs", "a.agr").stdout


def test_a_game_is_kept_elsewhere_if_its_file_is_taken_meanwhile(agon, terminal):
    terminal.start("play", "snake", "--humans", 0, "step 3", *RECORD)
    terminal.expect("tick 3 ")
    agon.write("a.agr", "mine")
    terminal.press("Q")
    assert "instead" in terminal.expect_exit()
    assert (agon.folder / "a.agr").read_text() == "mine"
    [file] = (agon.folder / "state/agon/replays").iterdir()
    agon("replay", "verify", file)


def test_a_game_is_saved_when_its_terminal_goes_away(agon, terminal):
    terminal.start("play", "burger", "--humans", 0, *RECORD)
    terminal.expect(r"tick [1-9]")
    terminal.tmux("kill-server")
    wait_until((agon.folder / "a.agr").exists)
    assert recorded(agon)


@pytest.mark.parametrize("game", GAMES)
def test_bots_play_live_as_they_do_in_a_match(agon, game):
    bots = ["-b", "random", "-b", "random", "--set", "max_ticks=60", "--seed", 5]
    live_result = json.loads(
        script(agon, "--humans", 0, "--seats", 2, *bots, "--json", "step 60", game=game).stdout)
    assert live_result == {**agon.json("match", game, *bots), "replay": "a.agr"}


def test_a_program_plays_and_its_log_is_kept(agon):
    agon.write("bot.sh", LEFT_BOT)
    script(agon, "-b", "cmd:sh bot.sh", "step", "bot late=cmd:sh bot.sh", "step 3")
    assert actions(agon, 1) == ["left"] * 4 and actions(agon, 2) == [None, None, "left", "left"]
    assert agon("logs", "a.agr").stdout.count("hello") == 2


def test_one_server_plays_two_seats(agon):
    server = SnakeServer()
    try:
        script(agon, "--humans", 0, *["-b", server.url] * 2, "step 4", game="battlesnake")
    finally:
        server.stop()
    assert actions(agon, 0) == actions(agon, 1) == ["up", "right", "down", "left"]


def test_snakes_come_and_go_under_the_lowest_free_number(agon, live):
    said = script(agon, "ai", "ai 1 2 3 4 5 6 -7", "step", "destroy 1", "human h k l j",
                  f"plugin {live}", "bot listen", "bot planner", "step 2", "kill 2", "step").stdout
    assert re.findall(r"(\S+) takes seat (\d)", said) == [
        ("ai", "2"), ("ai-2", "3"), ("human-2", "1"), ("listen", "4"), ("planner", "5")]
    last = recorded(agon)[-1]
    assert last["actions"][2] == "suicide"
    assert [snake["status"] for snake in last["state"]["snakes"]] == (
        ["alive"] * 2 + ["waiting"] + ["alive"] * 3 + ["vacant"] * 4)


def test_walls_settings_and_trimming(agon):
    agon.write("more/walls.txt", "# two\nwall 0 0, W 0\n\nwall 0 H, 2 H\n")
    said = script(agon, "--humans", 0, "-b", "planner", "mfprob 0", "set width 20", "path x:more",
                  "path", "source walls.txt", "dewall 0", "delay 70", "delay", "camera on 0",
                  "colors off", "step 100", "trim 0", "step", "trim 0").stdout
    assert "path x:more" in said and "delay 70 ms" in said
    before, after = [line["state"] for line in recorded(agon)[-2:]]
    assert [wall["start"] for wall in after["walls"]] == [[0, 21]] and after["mfprob"] == 0
    assert len(before["snakes"][0]["body"]) > 2 >= len(after["snakes"][0]["body"])


def test_help_lists_every_command(agon):
    labels = {line.split()[0].rstrip(":") for line in script(agon, "help").stdout.splitlines()}
    assert labels >= set("help quit source path delay mfprob cmdfifo kill trim reset destroy human "
                         "ai wall dewall camera colors bot set pause step".split())
    assert "a.agr" not in agon.files()


def test_bad_commands_are_refused_with_their_cause(agon, live):
    agon.write("loop", "source loop")
    agon.write("bad.rc", "pause\ntrim x")
    os.mkfifo(agon.folder / "open")
    os.chmod(agon.folder / "open", 0o666)
    os.mkfifo(agon.folder / "own")
    os.symlink("own", agon.folder / "link")
    for arguments, message in [
            (["wall 1 2"], "usage: wall AX AY, BX BY"), (["ai 1 2"], "usage: ai"),
            (["camera on"], "usage: camera"), (["wal"], "'wall'"), (["kill 7"], "not in play"),
            (["wall 0 0, 5 2"], "45 degrees"), (["reset 0"], "is alive"),
            (["delay 2001"], "2000"), (["human a b c q"], "'q' has a use"),
            (["step", "set width 30"], "play has begun"), (["set vacant_seats 0"], "--seats"),
            (["wall 70 0, 71 0", "set width 20"], "off the board"),
            (["--seats", 2, "ai"], "every seat is taken"), (["--humans", 5], "4 people at most"),
            (["--config", "bad.rc"], "bad.rc:2: usage: trim"), (["source loop"], "8 deep"),
            (["source own"], "not a plain file"), (["bot nobody"], "nobody"),
            *(([f"cmdfifo {name}"], "not a fifo of your own") for name in ("loop", "open", "link")),
            ([f"plugin {live}", "refuse"], "not today")]:
        assert message in refusal(agon, *arguments), arguments
        (agon.folder / "a.agr").unlink(missing_ok=True)
    assert "signal 6" in refusal(agon, f"plugin {live}", "explode", code=3)
    assert "cannot start" in refusal(agon, "-b", "cmd:false", code=3)
    agon.write("a.agr", "mine")
    assert "already exists" in refusal(agon)


@pytest.mark.parametrize("label, text, message", [
    ("wall", "", "already"), ("x" * 32, "", "31 bytes"), ("long", "x" * 128, "Cut it to 127")])
def test_a_plugin_cannot_register_a_taken_label_or_long_text(agon, live, label, text, message):
    assert message in refusal(agon, f"plugin {live}", EXTRA_LABEL=label, EXTRA_HELP=text)


def test_the_installed_desktop_entry_starts_burger_in_a_window(agon, display):
    prefix = agon.folder / "usr"
    subprocess.run(["cmake", "--install", BUILD, "--prefix", prefix, "--component", "viewers"],
                   check=True, capture_output=True)
    lines = (prefix / "share/applications/agon-burger.desktop").read_text().splitlines()
    entry = dict(line.split("=", 1) for line in lines[1:])
    assert (prefix / f"share/icons/hicolor/scalable/apps/{entry['Icon']}.svg").exists()
    assert (prefix / "bin/agon-view").exists()
    game = agon.start(*entry["Exec"].split()[1:], *RECORD, env=display.environment)
    display.on_window("windowfocus", "--sync")
    display.xdotool("key", "Left")
    display.xdotool("key", "colon", *"step", "Return", "Q")
    assert game.wait(PATIENCE_S) == 0 and actions(agon, 0)[-1]["move"] == "left"
