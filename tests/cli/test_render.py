"""`agon replay render`, with Pillow as an independent reader of what it writes."""

import sqlite3
from contextlib import closing

import pytest
from PIL import Image, ImageChops, ImageSequence

from support import GAMES


def record(agon, game="snake", ticks=30, bots=("random", "random"), settings=()):
    seats = [word for bot in bots for word in ("-b", bot)]
    settings = [word for setting in settings for word in ("--set", setting)]
    return agon.json("match", game, *seats, *settings, "--set", f"max_ticks={ticks}",
                     "--record", "m.agr")


def render(agon, name, *options):
    report = agon.json("replay", "render", "m.agr", "-o", name, *options)
    image = Image.open(agon.folder / name)
    assert image.size == (report["width"], report["height"])
    assert report["bytes"] == (agon.folder / name).stat().st_size
    return image, report


def same(first, second):
    return ImageChops.difference(first.convert("RGB"), second.convert("RGB")).getbbox() is None


def durations(gif):
    return [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]


@pytest.mark.parametrize("game", GAMES)
def test_a_gif_ends_on_the_picture_of_the_png_in_its_own_palette(agon, game):
    record(agon, game, ticks=6)
    for camera in ("top", "3d"):
        options = ("--camera", camera, "--size", "320")
        png, _ = render(agon, f"{camera}.png", *options)
        gif, report = render(agon, f"{camera}.gif", *options)
        assert len(png.getcolors(1 << 16)) > 8
        assert gif.n_frames == report["frames"] > 1
        gif.seek(gif.n_frames - 1)
        assert same(gif, png.point(lambda level: (5 * level + 127) // 255 * 51))


def test_a_replay_that_plays_out_differently_is_not_drawn(agon):
    agon("tournament", "snake", "-b", "random", "-b", "greedy", "--seeds", 1,
         "--set", "max_ticks=20", "-o", "r.db")
    with closing(sqlite3.connect(agon.folder / "r.db")) as database, database:
        database.execute("UPDATE matches SET hash = (SELECT hash FROM matches WHERE match = 1)")
    message = agon.error("replay", "render", "r.db:0", "-o", "m.png")
    assert "does not end as it was recorded" in message
    assert "m.png" not in agon.files()


def test_a_gif_frame_covers_only_what_changed(agon):
    agon("match", "burger", "--set", "max_ticks=5", "--record", "m.agr")
    gif, _ = render(agon, "m.gif", "--no-header", "--every", 1)
    gif.seek(2)
    left, top, right, bottom = gif.dispose_extent
    assert (right - left) * (bottom - top) < gif.width * gif.height / 10


def test_a_gif_loops_at_the_pace_of_the_game_and_rests_on_its_last_frame(agon):
    record(agon)
    gif, report = render(agon, "m.gif", "--from", 10, "--to", 15, "--every", 2, "--size", "300")
    assert gif.info["loop"] == 0
    assert durations(gif) == [50, 50, 50, 2000]
    gif.seek(1)
    assert same(gif, render(agon, "12.gif", "--tick", 12, "--size", "300")[0])
    assert (report["from"], report["to"]) == (10, 15)


def test_a_long_match_skips_ticks_and_says_so(agon):
    record(agon, ticks=20_000)
    said = agon("replay", "render", "m.agr", "-o", "m.gif", "--size", "80x24").stdout
    assert "590 frames" in said and "one tick in 34" in said


def test_a_seat_sees_less_of_trek_than_there_is(agon):
    record(agon, "trek")
    assert not same(render(agon, "all.png")[0], render(agon, "seat.png", "--seat", 0)[0])


def test_the_header_shows_the_names_and_can_be_left_out(agon):
    record(agon, bots=("Zoë \x1b[2J" + "x" * 30 + "=random", "random"))
    named, _ = render(agon, "named.png")
    bare, _ = render(agon, "bare.png", "--no-header")
    header = named.height - bare.height
    assert header > 0 and same(named.crop((0, header, *named.size)), bare)
    (agon.folder / "m.agr").unlink()
    record(agon)
    assert not same(render(agon, "plain.png")[0], named)


@pytest.mark.parametrize("size", ["1x1", "1", "4096x1", "2X900"])
def test_any_size_within_the_limits_works(agon, size):
    record(agon, "trek", ticks=1)
    render(agon, "m.PNG", "--size", size, "--camera", "3d", "--seat", 1)


def test_a_repair_is_told_of_or_refused(agon):
    record(agon, ticks=1)
    command = ("replay", "render", "m.agr", "--module", "light=soft", "--size", "200")
    assert "light soft -> flat" in agon(*command, "-o", "m.gif").stderr
    assert "draw flat1 -> shade24" in agon(*command, "-o", "m.png").stderr
    assert "type D is 3" in agon.error(*command, "-o", "n.png", "--no-repair")
    exact = ("--module", "broker=shade", "--module", "draw=shade24", "--no-repair")
    assert agon(*command, *exact, "-o", "n.png").stderr == ""
    assert (agon.folder / "n.png").read_bytes() == (agon.folder / "m.png").read_bytes()


@pytest.mark.parametrize("options, words", [
    ((), "Add -o F.gif"),
    (("-o", "m.jpg"), ".gif, .png"),
    (("-o", "none/m.gif"), "no folder none"),
    (("-o", "m.png", "--tick", 31), "ticks 0 to 30"),
    (("-o", "m.png", "--from", 3), "a PNG shows one tick"),
    (("-o", "m.gif", "--from", 9, "--to", 3), "is after"),
    (("-o", "m.gif", "--tick", 9, "--to", 3), "Leave out"),
    (("-o", "m.gif", "--seat", 2), "seats 0 to 1"),
    (("-o", "m.gif", "--size", "9x5000"), "from 1 to 4096"),
    (("-o", "m.gif", "--camera", "side"), "top, 3d"),
    (("-o", "m.gif", "--module", "soft"), "SLOT=NAME"),
    (("-o", "m.gif", "--module", "display=png"), "needs the display 'gif'"),
    (("-o", "m.gif", "--module", "sound=beep"), "reserved"),
])
def test_bad_options_are_refused_and_leave_nothing(agon, options, words):
    record(agon)
    assert words in agon.error("replay", "render", "m.agr", *options)
    assert agon.files() == ["m.agr"]


def test_an_existing_file_is_left_alone(agon):
    record(agon)
    kept = agon.write("m.gif", "mine")
    assert "already exists" in agon.error("replay", "render", "m.agr", "-o", "m.gif")
    assert kept.read_text() == "mine"
