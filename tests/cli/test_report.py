"""`agon report`, with its pages opened in Chromium."""

import base64
import io
import json
import os
import re
import shlex
import sqlite3
import zlib

import pytest
from PIL import Image, ImageChops, ImageStat
from selenium.webdriver import ActionChains, Keys

from browser import Browser
from support import GAMES, ROOT, wait_until

# With pytest-xdist, this keeps the tests in one process, and so in one browser.
pytestmark = pytest.mark.xdist_group("report")

DUEL = ["battlesnake", "-b", "greedy", "-b", "random", "--seeds", 8]
TALKER = """
import json, sys
for line in sys.stdin:
    kind = json.loads(line)["type"]
    if kind == "start":
        print("{}", flush=True)
    elif kind == "turn":
        sys.stderr.buffer.write(open("say.txt", "rb").read() + b"\\n")
        sys.stderr.flush()
        print('{"action": "</script>"}', flush=True)
"""

# It circles, and crashes at tick 30.
STUDENT = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        print("{}", flush=True)
    elif message["type"] == "turn":
        tick = message["tick"]
        print(f"thinking-{tick}-done", file=sys.stderr)
        print(json.dumps({"action": ["up", "left", "down", "right"][tick % 4],
                          "eval": 60 / (30 - tick)}), flush=True)
"""
PHONE = {"width": 390, "height": 720}


@pytest.fixture(scope="module")
def chromium():
    browser = Browser()
    yield browser
    browser.driver.quit()


@pytest.fixture
def page(chromium):
    yield chromium
    assert chromium.console() == []


def report(agon, *flags, name="report.html"):
    agon("report", "run.db", "-o", name, *flags)
    return agon.folder / name


def play(agon, *arguments):
    return agon.json("tournament", *arguments, "--out", "run.db")


def change_run(agon, statement):
    with sqlite3.connect(agon.folder / "run.db") as database:
        database.execute(statement)
    database.close()


def unpacked(path):
    """The summary, then each clip."""
    blocks = re.findall('type="text/plain">(.*?)</script>', path.read_text(), re.DOTALL)
    return [zlib.decompress(base64.b64decode(line)) for block in blocks for line in block.split()]


def summary_of(path):
    return json.loads(unpacked(path)[0])


def tick(page):
    return int(re.search(r"tick ([\d,]+)", page.text("#clock"))[1].replace(",", ""))


def canvas(page):
    url = page.run("return document.querySelector('canvas').toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(url.split(",")[1])))


def fits_width(page):
    return page.run("const root = document.documentElement;"
                    "return root.scrollWidth <= root.clientWidth")


def test_a_clicked_pairing_plays_pauses_steps_and_ends_with_its_result(agon, page):
    standings = play(agon, *DUEL, "-b", "territory")["standings"]
    page.open(report(agon))
    names = [row["bot"] for row in standings]
    assert page.texts("#rating-table td.name") == names
    assert page.texts("#rating-table b") == [
        f"{row['elo']:,.0f}".replace("-", "−") for row in standings]
    assert len(page.all(".interval")) == sum(
        row["over_next"]["table95"] is not None for row in standings[:-1])

    page.one("td[data-row='2'][data-column='0']").click()
    wait_until(lambda: set(page.texts(".seat .name")) == {names[0], names[2]})
    page.set("#seek", 0, "input")
    first = canvas(page)
    page.set("#speed", 0.25)
    page.one("#play").click()
    wait_until(lambda: tick(page) > 0)
    page.run("document.querySelector('#play').textContent === 'Pause' && play.click()")
    paused = tick(page)
    assert canvas(page) != first
    page.one("#back").click()
    assert tick(page) == paused - 1
    page.one("#forward").click()
    assert tick(page) == paused

    number = int(re.search(r"Match (\d+)", page.text("#match-text"))[1])
    match = agon.lines("export", "run.db")[number]
    page.set("#seek", match["ticks"] - 3, "input")
    page.set("#speed", 16)
    page.one("#play").click()
    wait_until(lambda: page.text("#play") == "Play")
    assert tick(page) == match["ticks"]
    assert page.texts(".seat .score") == [str(seat["score"]) for seat in match["seats"]]


@pytest.mark.parametrize("game", GAMES)
def test_the_player_draws_what_replay_render_does(agon, page, game):
    play(agon, game, "-b", "random", "-b", "random", "--seeds", 1, "--set", "max_ticks=120")
    path = report(agon, "--match", 1)
    page.open(path, width=360)
    assert fits_width(page)
    # Not at a phone's size, where a picture leaves out the grid lines that a recording keeps.
    page.open(path, width=700)
    last = agon.lines("export", "run.db")[1]["ticks"]
    page.set("#seek", last - 1, "input")
    drawn = canvas(page)

    def difference(at):
        agon("replay", "render", "run.db:1", "-o", f"{at}.png", "--tick", at, "--no-header",
             "--size", "{}x{}".format(*drawn.size))
        wanted = Image.open(agon.folder / f"{at}.png").convert("RGB")
        seen = wanted.copy()
        seen.paste(drawn, mask=drawn)
        return sum(ImageStat.Stat(ImageChops.difference(seen, wanted)).mean)
    assert difference(last - 1) < min(3, difference(0))


def test_a_long_match_skips_ticks_but_keeps_its_ending(agon, page):
    play(agon, "trek", "-b", "random", "-b", "random", "--seeds", 1, "--set", "max_ticks=13000")
    path = report(agon, "--replay-mb", 1)
    assert path.stat().st_size < 1_200_000
    page.open(path)
    assert "one tick in" in page.text("#match-text")
    page.set("#seek", 13000, "input")
    assert tick(page) == 13000
    page.one("#back").click()
    assert tick(page) == 12999


def test_a_pairing_without_a_recording_gives_a_command_for_one_of_its_matches(agon, page):
    play(agon, "battlesnake", "--seeds", 1, *["-b", "random"] * 40)
    page.open(report(agon, "--replay-mb", 0, "--match", 0), width=360, scheme="dark")
    assert fits_width(page)
    page.one("#zoom").click()
    page.one("td[data-row='5'][data-column='3']").click()
    assert fits_width(page)
    assert "no recorded match" in page.text("#pairing-text")
    number = re.fullmatch(r"agon replay view run.db:(\d+)", page.text("#pairing .command"))[1]
    names = page.texts("#rating-table td.name")
    seats = agon.lines("export", "run.db")[int(number)]["seats"]
    assert {seat["bot"] for seat in seats} == {names[3], names[5]}


def test_every_pairing_is_recorded_and_upsets_are_wins_of_the_weaker(agon):
    play(agon, *DUEL[:-1], 150, "-b", "random")
    summary = summary_of(report(agon))
    assert {frozenset(seat["bot"] for seat in shown["seats"])
            for shown in summary["shown"] if shown["reason"] == "pairing"} == {
        frozenset(pair) for pair in [(0, 1), (0, 2), (1, 2)]}
    upsets = [shown["seats"] for shown in summary["shown"] if shown["reason"] == "upset"]
    assert upsets
    for seats in upsets:
        assert [seat["rank"] for seat in seats if seat["bot"] == 0] == [2]


def test_one_match_serves_all_the_pairings_at_its_table(agon):
    play(agon, "battlesnake", "--seats", 4, "--seeds", 1, *["-b", "random"] * 5)
    tables = [{seat["bot"] for seat in shown["seats"]}
              for shown in summary_of(report(agon))["shown"] if shown["reason"] == "pairing"]
    assert len(tables) <= 3
    assert all(any({bot, other} <= table for table in tables)
               for bot in range(5) for other in range(bot))


def test_names_logs_and_faults_stay_text(agon, page):
    markup = "</script><img src><!-- \"'`${x}&amp;"
    agon.write("bot.py", TALKER)
    agon.write("say.txt", markup.encode() + b"\xff\x00end")
    play(agon, "battlesnake", "-b", f"{markup}=cmd:python3 bot.py", "-b", "random", "--seeds", 1)
    page.open(report(agon))
    assert page.texts("#rating-table td.name") == ["random", markup]
    assert "2 × bad-reply" in page.text("#faults")
    page.one("#faults button").click()
    wait_until(lambda: "Match 0" in page.text("#match-text"))
    assert f"{markup} forfeited at tick 0 (bad-reply)" in page.text("#match-text")
    assert markup + "\ufffd" in page.text("#match-text details pre")
    assert page.all("img") == []


def test_the_policy_stops_any_other_script(agon, page):
    play(agon, *DUEL)
    path = report(agon)
    path.write_text(path.read_text().replace("</main>", "</main><script>ran = true</script>"))
    page.driver.get(path.as_uri())
    wait_until(lambda: not page.all("#waiting"))
    assert page.run("return typeof ran") == "undefined"
    assert "Content Security Policy" in "".join(page.console())


def test_folders_and_credentials_are_left_out(agon):
    secrets = [str(agon.folder), "/var/people/ann", "/home/bob", "hunter22", "tok3n-value", "pw1"]
    agon.write("bot.py", TALKER)
    agon.write("say.txt", f"{agon.folder}/bot.py /var/people/ann/a /home/bob/b hunter22 kept")
    play(agon, "battlesnake", "-b", "random", "-b", "url=random", "--seeds", 1,
         "-b", f"cmd:python3 {agon.folder}/bot.py --api-key hunter22 --password=pw1")
    change_run(agon, "UPDATE run SET definition = json_set(definition, '$.bots[1].spec', "
                     "'http://me:pw1@127.0.0.1:8000/a?t=tok3n-value')")
    agon("report", agon.folder / "run.db", "-o", "all.html",
         env={**os.environ, "HOME": "/var/people/ann"})
    text = b"".join(unpacked(agon.folder / "all.html")).decode(errors="replace")
    assert [secret for secret in secrets if secret in text] == []
    assert "./bot.py ~/a ~/b HIDDEN kept" in text
    assert "http://HIDDEN@127.0.0.1:8000/a?HIDDEN" in text
    assert b"kept" not in b"".join(unpacked(report(agon, "--no-logs")))


def test_an_unfinished_run_keeps_its_seed_secret_and_an_empty_one_has_a_page(agon, page):
    play(agon, *DUEL, "--seed", 918273645)
    assert "--seed 918273645" in summary_of(report(agon))["recipe"]["command"]
    seeds = {918273645} | {match["seed"] for match in agon.lines("export", "run.db")}

    change_run(agon, "DELETE FROM matches WHERE match > 6")
    going = report(agon, name="going.html")
    assert not any(str(seed).encode() in part for seed in seeds for part in unpacked(going))
    page.open(going)
    assert "So far 7 of 16 matches" in page.text("#cautions")
    assert "withheld" in page.text("#recipe")

    change_run(agon, "DELETE FROM matches")
    page.open(report(agon, name="empty.html"))
    assert "No match has been played yet" in page.text("#cautions")
    assert page.texts("#rating-table td.name") == ["greedy", "random"]
    assert not page.one("#player").is_displayed()


@pytest.mark.parametrize("line", [
    "tournament battlesnake -b random -b \"it's=greedy\" -b random --gauntlet \"it's\" --seeds 2 "
    "--seed 7 --set width=7 --set ruleset=wrapped --move-ms 90 --fresh",
    f"tournament burger -b random --seeds 2 --set level_file={ROOT}/sim/burger/levels/2.level",
    "sprt battlesnake --candidate greedy --baseline random --elo0=-20 --elo1 90 --seats 3",
    "sprt battlesnake --candidate greedy --baseline random -b random --seats 4 --one-table "
    "--max-seeds 3",
])
def test_the_command_in_a_report_plays_the_same_run(agon, line):
    digest = agon.json(*shlex.split(line), "--out", "run.db", code=None)["digest"]
    recipe = summary_of(report(agon))["recipe"]
    for file in recipe["files"]:
        agon.write(file["name"], file["text"])
    words = shlex.split(recipe["command"].replace("\\\n", ""))
    assert agon.json(*words[1:], "--out", "again.db", code=None)["digest"] == digest


def test_a_sequential_test_shows_its_verdict(agon, page):
    agon("sprt", "battlesnake", "--candidate", "greedy", "--baseline", "random", "--elo1", 100,
         "--out", "run.db")
    page.open(report(agon))
    assert page.one("#sentence").text == "H1: greedy is stronger than random."
    assert re.search("H0, the .* H1, the .* LLR, the ", page.one("#terms").text)


def test_a_test_without_a_decision_shows_no_claim(agon, page):
    for name, baseline, seeds in ("Undecided", "random", 30), ("No verdict", "greedy", 1000):
        (agon.folder / "run.db").unlink(missing_ok=True)
        agon("sprt", "battlesnake", "--set", "max_ticks=40", "--candidate", "greedy", "--baseline",
             baseline, "--max-seeds", seeds, "--out", "run.db", code=1)
        page.open(report(agon, name=f"{seeds}.html"))
        assert page.text("#sentence").startswith(name)
        assert not re.search("stronger|±", page.text("#report"), re.IGNORECASE)


def test_only_results_beyond_luck_are_coloured(agon, page):
    play(agon, "battlesnake", "-b", "greedy", "-b", "a=random", "-b", "b=random", "--seats", 3,
         "--seeds", 20)
    page.open(report(agon))
    depths = page.run("return [...document.querySelectorAll('td[data-row]')]"
                      ".map((cell) => !cell.style.background.includes(' 0%'))")
    assert depths == [True, True, True, False, True, False]
    assert page.texts("td.above") == ["#2-3", "-", "-"]


def test_the_same_run_gives_the_same_file_and_none_is_overwritten(agon):
    play(agon, *DUEL)
    first = report(agon).read_bytes()
    assert report(agon, name="again.html").read_bytes() == first
    agon.write("mine.html", "mine")
    assert "mine.html" in agon.error("report", "run.db", "-o", "mine.html")
    assert (agon.folder / "mine.html").read_text() == "mine"
    assert "-o F.html" in agon.error("report", "run.db")
    assert ".html" in agon.error("report", "run.db", "-o", "new.pdf")
    assert "no match 99" in agon.error("report", "run.db", "-o", "new.html", "--match", 99)
    assert not any(name.startswith(("new", ".new")) for name in agon.files())


def press(page, *keys):
    ActionChains(page.driver).send_keys(*keys).perform()


def on_screen(page, selector):
    return page.run("const box = document.querySelector(arguments[0]).getBoundingClientRect();"
                    "return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight", selector)


def shows_its_end(page, selector):
    return page.run("const box = document.querySelector(arguments[0]);"
                    "return box.scrollTop > 0 && "
                    "box.scrollTop + box.clientHeight >= box.scrollHeight - 1", selector)


def scatter_results(agon):
    """Bots that play alike are always level, so this gives the first seat a third of the duels."""
    change_run(agon, """
        UPDATE matches SET seats = json_set(seats, '$[0][1]', 2 - won, '$[1][1]', 1 + won)
        FROM (SELECT match AS number, abs(hash / 7 + match * match / 5) % 3 = 0 AS won FROM matches)
        WHERE match = number AND match > 0""")


def play_with_student(agon):
    agon.write("bot.py", STUDENT)
    return play(agon, "battlesnake", "-b", "student7=cmd:python3 bot.py", "-b", "territory",
                "-b", "Zoë=random", "--seeds", 2, "--set", "max_ticks=90")


def test_each_bot_has_a_view_that_its_name_a_search_or_a_link_leads_to(agon, page):
    names = [row["bot"] for row in play_with_student(agon)["standings"]]
    path = report(agon)
    page.open(path, **PHONE)
    assert not page.one("#bot").is_displayed()
    page.all("#rating-table a")[names.index("student7")].click()
    wait_until(lambda: page.text("#bot-name") == "student7")
    assert on_screen(page, "#bot-rank") and fits_width(page)
    assert f"Rank {names.index('student7') + 1} of 3" in page.text("#bot-rank")
    assert "× crash" in page.text("#bot .fault") and "forfeit, crash" in page.text("#bot .cause")
    assert "ZeroDivisionError" in page.text("#bot .log") and shows_its_end(page, "#bot .log")

    page.one("#search").send_keys("nobody")
    assert page.text("#found") == "No bot has such a name."
    page.one("#search").clear()
    page.one("#search").send_keys("ZOE", Keys.ENTER)
    wait_until(lambda: page.text("#bot-name") == "Zoë")
    page.driver.refresh()
    wait_until(lambda: page.text("#bot-name") == "Zoë")
    assert page.text("#bot-parts > :first-child") == "Faultsnone"
    counts = [int(count) for count in page.texts(".cause b")]
    why = agon.json("why", "run.db", "--bot", "Zoë")
    assert counts == [kind["losses"] for kind in why["typical"]] != []
    page.one(".cause button").click()
    wait_until(lambda: f"Match {why['typical'][0]['match']}," in page.text("#match-text"))


def test_a_fault_is_watched_in_full_view_with_its_traceback_and_each_ticks_lines(agon, page):
    play_with_student(agon)
    page.open(report(agon), **PHONE)
    page.one("#faults button").click()
    wait_until(lambda: page.text("#play") == "Pause")
    assert on_screen(page, "#canvas") and on_screen(page, "#play")
    assert "student7 crashes against" in page.text("#shown :checked")
    assert shows_its_end(page, "#match-text details pre")
    page.set("#seek", 10, "input")
    assert page.text("pre.lines") == "thinking-10-done\n"
    assert page.texts(".chart bdi") == ["eval", "move_ms"] and page.texts(".chart b")[0] == "3"
    press(page, "n")
    assert (tick(page), page.text("#mark-text")) == (30, "student7 crashes")
    assert "ZeroDivisionError" in page.text("pre.lines")
    page.one(".chart .area").click()
    assert tick(page) in (15, 16)
    assert b'"eval"' not in b"".join(unpacked(report(agon, "--no-logs", name="bare.html")))


def test_the_keys_step_and_play_whichever_control_was_used_last(agon, page):
    play(agon, "battlesnake", "-b", "greedy", "-b", "territory", "-b", "greedy", "--seeds", 1)
    page.open(report(agon))
    page.set("#speed", 0.25)
    page.one("#shown").click()
    page.all("#shown option")[1].click()
    wait_until(lambda: page.text("#play") == "Pause")
    press(page, Keys.RIGHT)
    paused = tick(page)
    press(page, Keys.RIGHT, Keys.RIGHT, Keys.DOWN)
    assert (tick(page), page.one("#shown").get_attribute("value")) == (paused + 2, "1")
    page.one("#back").click()
    press(page, Keys.SPACE)
    assert page.text("#play") == "Pause"
    page.one("#play").click()
    press(page, Keys.SPACE)
    assert page.text("#play") == "Pause"


@pytest.mark.parametrize("size", [PHONE, {"width": 1280}])
def test_ratings_show_every_place_margin_and_name_whole(agon, page, size):
    names = [f"introduction_to_programming_group_{number:02}" for number in range(24)]
    play(agon, "battlesnake", "--seeds", 8, "-b", "greedy",
         *(word for name in names for word in ("-b", f"{name}=random")))
    scatter_results(agon)
    page.open(report(agon, "--replay-mb", 0, "--match", 0), **size)
    assert fits_width(page) and "±" in page.text("td.lead")
    assert page.run("""
        const frame = document.querySelector("#rating-frame").getBoundingClientRect();
        return [...document.querySelectorAll("#rating-table td, #rating-table a")].every((cell) => {
          const { right, bottom } = cell.getBoundingClientRect();
          return right <= frame.right + 1 && bottom <= frame.bottom + 1 &&
            (cell.matches(".plot") || cell.scrollWidth <= cell.clientWidth);
        })""")
    assert page.run("""
        const shown = [...document.querySelectorAll("th.plot span")].filter(
          (label) => label.offsetWidth && !label.style.visibility);
        const boxes = shown.map((label) => label.getBoundingClientRect());
        return boxes.every((box, index) => index === 0 || box.left > boxes[index - 1].right)""")
    page.one("#zoom").click()
    assert page.run("""
        return [...document.querySelectorAll(".fitted > :last-child")].every((end) =>
          end.getBoundingClientRect().right <= end.closest(".name").getBoundingClientRect().right)
        """)


def test_a_crowd_of_seats_shows_how_each_went_out(agon, page):
    play(agon, "battlesnake", "--set", "width=19", "--set", "height=19", "--seats", 10,
         "--seeds", 1, *["-b", "random"] * 10)
    page.open(report(agon), **PHONE)
    page.set("#seek", 10**6, "input")
    notes = [note.text for note in page.all(".seat.out .note")]
    assert notes and all(notes) and fits_width(page)


def test_head_to_head_cells_add_up_to_100(agon, page):
    play(agon, "battlesnake", "--seeds", 4, *["-b", "random"] * 6)
    scatter_results(agon)
    path = report(agon, "--replay-mb", 0)
    assert any((2 * wins + draws) % 4 == 2
               for row in summary_of(path)["pairs"] for wins, draws, *_ in row), "no half"
    page.open(path)
    cells = [text and int(text) for text in page.texts("#map td")]
    assert {cells[6 * row + column] + cells[6 * column + row]
            for row in range(6) for column in range(row)} == {100}


def test_a_command_can_be_copied(agon, page):
    play(agon, *DUEL)
    page.open(report(agon))
    page.one("#recipe button").click()
    assert page.text("#recipe button") == "Copied"
    page.one("#search").send_keys(Keys.CONTROL, "v")
    assert page.one("#search").get_attribute("value") == page.text("#recipe .command")
