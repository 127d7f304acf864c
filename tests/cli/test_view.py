"""`replay view` in a real terminal and a real window."""

import json
import os
import re
import shutil
import signal
import subprocess

import pytest

from screens import needs_viewer, without_display
from support import PATIENCE_S, PROGRAM, wait_until

BRAILLE = "[\u2801-\u28ff]"
BAR = (0x5A, 0x64, 0xA0)


def record(agon, game, *more, name="a.agr"):
    return agon.json("match", game, "--record", name, *more)


def duel(agon, *more, name="a.agr"):
    return record(agon, "snake", "-b", "greedy", "-b", "forager", *more, name=name)


def test_agon_links_no_screen_library_and_says_what_to_install_without_its_viewer(agon):
    needed = subprocess.run(["readelf", "-d", PROGRAM], capture_output=True, text=True).stdout
    assert "NEEDED" in needed and not re.search("ncurses|SDL", needed)
    alone = shutil.copy(PROGRAM, agon.folder)
    assert "replay view" in subprocess.run([alone, "--help"], capture_output=True, text=True).stdout
    for command in (["replay", "view", "a.agr"], ["play", "snake"]):
        done = subprocess.run([alone, *command], capture_output=True, text=True)
        assert done.returncode == 3 and "install libncurses-dev" in done.stderr


@needs_viewer
class TestTerminal:
    def test_the_board_shows_the_state_and_fits_80_by_24(self, agon, terminal):
        duel(agon)
        state = agon.lines("replay", "dump", "a.agr", "--tick", 300)[0]["state"]
        terminal.start("replay", "view", "a.agr", "--tick", 300)
        terminal.expect("tick 300/2000  paused")
        rows = terminal.text().splitlines()
        for snake in state["snakes"]:
            x, y = snake["body"][0]
            heads = {"left": "<", "up": "^", "right": ">", "down": "v"}
            assert rows[1 + y][1 + x] == heads[snake["direction"]]
        scores = [snake["score"] for snake in state["snakes"]]
        assert re.search(f"greedy {scores[0]} .* forager {scores[1]}", rows[0])
        assert all(row[0] == row[79] == "│" for row in rows[1:23])

    @pytest.mark.parametrize("game, drawn", [("battlesnake", r"\(\)"), ("burger", "C:"),
                                             ("trek", BRAILLE)])
    def test_each_game_is_drawn_from_above_and_in_3d(self, agon, terminal, game, drawn):
        record(agon, game, "--set", "max_ticks=50")
        terminal.start("replay", "view", "a.agr", "--tick", 0)
        terminal.expect(drawn)
        terminal.expect("random")
        above = terminal.text()
        terminal.press("c")
        wait_until(lambda: terminal.text() != above)
        terminal.expect(BRAILLE)

    def test_keys_play_step_seek_and_change_speed(self, agon, terminal):
        duel(agon)
        terminal.start("replay", "view", "a.agr")
        terminal.expect(r"tick [1-9]\d*/2000  playing  1x")
        for keys, status in [(["Space", "Home"], "0/2000  paused"), (["Right", "Right"], "2/"),
                             (["Left"], "1/"), (["]"], "101/"), (["5"], "1000/"),
                             (["g", "7", "7", "Enter"], "77/"), (["End"], "2000/2000  ended"),
                             (["-", "Left"], "1999/2000  paused  1/2x"),
                             (["9", *"+" * 9, "Space"], "2000/2000  ended  64x")]:
            terminal.press(*keys)
            terminal.expect(f"tick {status}")
        terminal.press("?")
        terminal.expect("play or pause")
        terminal.press("q", "q")
        terminal.expect_exit()

    def test_n_goes_to_each_death_and_back(self, agon, terminal):
        duel(agon)
        deaths = [sum(snake["deaths"] for snake in line["state"]["snakes"])
                  for line in agon.lines("replay", "dump", "a.agr")]
        ticks = [tick for tick in range(1, len(deaths)) if deaths[tick] > deaths[tick - 1]]
        terminal.start("replay", "view", "a.agr", "--tick", 0)
        terminal.expect("tick 0/")
        for key, tick in [("n", ticks[0]), ("n", ticks[1]), ("N", ticks[0])]:
            terminal.press(key)
            terminal.expect(f"Tick {tick}: \\w+ dies")

    def test_a_fault_and_a_log_are_shown_as_text(self, agon, terminal):
        agon.write("bot.sh", "read x; echo {}; read x; printf 'bad \\033[2J news\\n' >&2; exit 7")
        record(agon, "battlesnake", "-b", "e\x1b]0;t\x07=cmd:sh bot.sh", "-b", "greedy")
        terminal.start("replay", "view", "a.agr", "--tick", 0)
        terminal.expect(r"Log of e\\x1b")
        terminal.expect(r"bad \\x1b\[2J news")
        terminal.press("n")
        terminal.expect(r"forfeits \(crash")
        terminal.press("l")
        terminal.expect(r"at tick 0 \(crash\)")

    def test_a_seat_sees_less_than_the_whole_state(self, agon, terminal):
        record(agon, "trek", *["-b", "random"] * 6, "--set", "max_ticks=5")
        terminal.start("replay", "view", "a.agr", "--tick", 1)
        terminal.expect("tick 1/")
        whole = len(re.findall(BRAILLE, terminal.text()))
        terminal.press("s")
        terminal.expect(r"seen by seat 0[\s\S]*tick 1/")
        wait_until(lambda: len(re.findall(BRAILLE, terminal.text())) < whole)

    def test_two_replays_open_where_they_part(self, agon, terminal):
        record(agon, "battlesnake", "-b", "territory", "-b", "greedy")
        record(agon, "battlesnake", "-b", "territory", "-b", "territory", name="b.agr")
        tick = agon.json("replay", "diff", "a.agr", "b.agr", code=1)["tick"]
        terminal.start("replay", "view", "a.agr", "b.agr")
        terminal.expect(f"They part at tick {tick}: ")
        terminal.expect(f"tick {tick}/\\d+  paused")
        terminal.expect(r"a\.agr .* b\.agr")

    def test_a_small_terminal_scrolls_and_any_size_is_survived(self, agon, terminal):
        duel(agon)
        terminal.start("replay", "view", "a.agr", "--tick", 300, size=(40, 12))
        terminal.expect(r"\n.*[<>^v].*\n[\s\S]*tick 300")
        terminal.press(*"H" * 10)
        terminal.expect(r"\n(│.*\n){8}")
        for width, height in [(2, 2), (5, 40), (200, 3), (100, 30)]:
            terminal.tmux("resize-window", "-x", width, "-y", height)
            terminal.press("c", "?", "x", "i")
        terminal.expect("┌─{78}┐")

    def test_commands_come_by_all_four_routes(self, agon, terminal):
        duel(agon)
        agon.write("config/agon/view.rc", "\ufeff# mine\r\n\r\npause\r\nseek 10\r\ncmdfifo in\r\n")
        terminal.start("replay", "view", "a.agr", "-c", "step 5")
        terminal.expect("tick 15/")
        terminal.command("step -3")
        terminal.expect("tick 12/")
        terminal.command("seek")
        terminal.expect("usage: seek TICK")
        agon.write("in", "seek 40\n")
        terminal.expect("tick 40/")
        agon.write("in", "quit")
        terminal.expect_exit()
        assert "in" not in agon.files()

    @pytest.mark.parametrize("number, code", [(signal.SIGINT, 130), (signal.SIGTERM, 130),
                                              (signal.SIGQUIT, 131), (signal.SIGSEGV, 139)])
    def test_the_terminal_is_restored_after_a_signal(self, agon, terminal, number, code):
        duel(agon)
        terminal.start("replay", "view", "a.agr")
        terminal.expect("playing")
        os.kill(terminal.pid(), number)
        terminal.expect_exit(code)

    @pytest.mark.parametrize("variables, coloured", [({}, True), ({"NO_COLOR": "1"}, False),
                                                     ({"TERM": "vt100"}, False)])
    def test_colour_is_sent_only_where_it_is_wanted(self, agon, terminal, variables, coloured):
        record(agon, "trek", "--set", "max_ticks=5")
        terminal.start("replay", "view", "a.agr", **variables)
        terminal.expect("ended")
        assert bool(re.search(r"\x1b\[(\d+;)*[34][0-8]", terminal.text("-e"))) == coloured
        assert terminal.text().isascii() == ("TERM" in variables)

    @pytest.mark.parametrize("kind, message", [("nonesuch", "is not in terminfo"),
                                               ("dumb", "cannot move the cursor")])
    def test_an_unfit_terminal_is_refused(self, agon, terminal, kind, message):
        duel(agon)
        terminal.start("replay", "view", "a.agr", TERM=kind)
        assert message in terminal.expect_exit(2)

    def test_a_repair_of_modules_is_told(self, agon, terminal):
        record(agon, "trek", "--set", "max_ticks=5")
        terminal.start("replay", "view", "a.agr", "--module", "light=soft")
        terminal.expect("Repaired the choice of modules: light soft -> flat")

    def test_what_cannot_be_shown_is_refused_in_words(self, agon):
        duel(agon)
        view = ("replay", "view", "a.agr", "--no-config")
        assert "needs a terminal" in agon.error(*view, stdin=subprocess.DEVNULL)
        assert "no tick 2001" in agon.error(*view, "--tick", 2001)
        assert "no seat 2" in agon.error(*view, "--seat", 2)
        record(agon, "burger", name="b.agr")
        assert "two replays of one game" in agon.error(*view, "b.agr")


@needs_viewer
def test_the_window_takes_keys_and_follows_its_size(agon, display):
    record(agon, "battlesnake", "-b", "territory", "-b", "territory")
    view = ("replay", "view", "a.agr", "--window")
    assert "no display" in agon.error(*view, "--no-config", env=without_display())
    viewer = agon.start(*view, "--tick", 0, "--json", env=display.environment)
    display.on_window("windowfocus", "--sync")
    wait_until(lambda: display.box_of((0x66, 0xCC, 0xFF)))
    display.xdotool("key", "End")
    wait_until(lambda: (display.box_of(BAR) or [0] * 4)[2] > 1250)
    display.on_window("windowsize", 640, 400)
    wait_until(lambda: 600 < (display.box_of(BAR) or [0] * 4)[2] <= 640)
    display.xdotool("type", ":seek 7")
    display.xdotool("key", "Return", "Right", "q")
    printed, errors = viewer.communicate(timeout=PATIENCE_S)
    assert viewer.returncode == 0, errors
    assert json.loads(printed) == {"tick": 8}
