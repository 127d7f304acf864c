"""agon tune, with built-in bots, programs, servers and referees."""

import json
import shlex
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from browser import Browser
from support import PROGRAM, ROOT, wait_until

AI = ["snake", "--seats", 2, "--set", "max_ticks=40", "--bot", "ai", "--param", "fruit=0,-900,900"]

# A bot prints its guess. A referee scores how near that is to 70, with luck from the seed.
GUESS = '[ "${DEPTH:-0}" -gt 7 ] && exit 3; echo "$1"\n'
JUDGE = """seed=$1; shift; for bot; do
  seed=$((seed / 41))
  guess=$($bot) && score=$((10000 - (guess - 70) * (guess - 70) + seed % 41 * 10)) || score=-1
  scores="$scores $score"
done
echo $scores
"""
GUESSER = ["--bot", "cmd:sh guess.sh {guess}", "--param", "guess=20,0,100"]


@pytest.fixture
def judged(agon):
    agon.write("guess.sh", GUESS)
    agon.write("judge.sh", JUDGE)
    return ["tune", "referee:sh judge.sh {seed} {players}", "--set", "minus_one_fails=true"]


def query(path, text):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(text).fetchall()


def answer(result):
    return {key: value for key, value in result.items() if key != "run"}


@pytest.mark.parametrize("table, games", [
    ([], 128), (["--seats", 1], 128), (["--seats", 3], 192), (["-b", "cmd:sh guess.sh 45"], 256)])
def test_it_climbs_and_confirms_the_gain(agon, judged, table, games):
    result = agon.json(*judged, *GUESSER, *table, "--games", games, "--confirm-seeds", 15)
    assert 40 <= result["parameters"]["guess"] <= 80
    assert result["spec"] == f"cmd:sh guess.sh {result['parameters']['guess']}"
    assert result["games"] == games
    assert result["findings"]["guess"]["matters"] == "yes"
    confirmation = result["confirmation"]
    assert confirmation["gained"] and confirmation["seeds"] == 15
    assert confirmation["elo"] > confirmation["elo95"]


def test_a_lower_score_can_be_the_better_and_a_bound_is_named(agon, judged):
    text = agon(*judged, *GUESSER, "--seats", 1, "--lower-is-better", "--games", 128,
                "--confirm-seeds", 0).stdout
    assert "At a bound: guess." in text and "not confirmed" in text
    assert text.splitlines()[-1] == "'cmd:sh guess.sh 0'"


def test_values_that_crash_lose_and_are_named(agon, judged):
    result = agon.json(*judged, *GUESSER, "--env", "--param", "DEPTH=7,1,12", "--games", 64,
                       "--confirm-seeds", 10, "-j", 1, "-o", "run.db")
    assert result["parameters"]["DEPTH"] <= 7 and result["confirmation"]["failures"] == 0
    failures = result["failures"]
    assert failures["count"] == query(agon.folder / "run.db", "SELECT count(*) FROM faults")[0][0]
    assert (failures["culprit"]["parameter"], failures["culprit"]["from"]) == ("DEPTH", 8)
    assert all(each["parameters"]["DEPTH"] > 7 for each in failures["first"])
    assert "Each time, DEPTH was from 8" in " ".join(agon("standings", "run.db").stdout.split())


def test_a_parameter_that_does_nothing_gains_nothing(agon):
    arguments = ["tune", "snake", "--seats", 2, "--set", "max_ticks=10"]
    agon.write("bot.sh", """while read -r line; do case $line in
      *'"start"'*) echo '{"ready":true}';; *'"turn"'*) echo '{"action":"up"}';; esac; done""")
    text = agon(*arguments, "--bot", "cmd:sh bot.sh {x}", "--param", "x=0.25,0,1", "--games", 70,
                "--confirm-seeds", 12).stdout
    assert "Nothing was gained" in text and "forfeited" not in text
    assert text.splitlines()[-1] == "'cmd:sh bot.sh 0.25'"


def test_jobs_and_a_kill_change_nothing(agon):
    arguments = ["tune", *AI, "--games", 1200, "--confirm-seeds", 20]
    whole = agon.json(*arguments, "-j", 1, "-o", "whole.db")
    process = agon.start(*arguments, "-j", 3, "-o", "killed.db")
    wait_until(lambda: (agon.folder / "killed.db").exists()
               and agon.json("standings", "killed.db")["games"] > 0)
    process.send_signal(signal.SIGKILL)
    process.wait()
    assert answer(agon.json("resume", "killed.db", "-j", 2)) == answer(whole)
    assert agon("export", "killed.db").stdout == agon("export", "whole.db").stdout
    assert whole["parameters"]["fruit"] > 0
    assert agon.json("replay", "verify", "whole.db")["verified"] == 1240


def test_a_larger_budget_keeps_the_games_and_confirms_on_new_seeds(agon):
    first = agon.json("tune", *AI, "--games", 101, "--confirm-seeds", 10, "-o", "run.db")
    assert first["games"] == 100
    before = agon("export", "run.db").stdout
    assert agon.json("resume", "run.db") == first
    assert "already has 100 games" in agon.error("resume", "run.db", "--games", 50)
    assert "--games" in agon.error("resume", "run.db", "--seeds", 500)

    more = agon.json("resume", "run.db", "--games", 200)
    assert (more["games"], more["confirmation"]["seeds"]) == (200, 10)
    assert agon("export", "run.db").stdout.startswith(before)
    longer = agon.json("resume", "run.db", "--confirm-seeds", 25)
    assert (longer["spec"], longer["confirmation"]["seeds"]) == (more["spec"], 25)
    assert query(agon.folder / "run.db", "SELECT count(DISTINCT seed) FROM matches") == [(135,)]


def test_the_stated_gain_is_that_of_the_last_seeds_alone(agon):
    result = agon.json("tune", *AI, "--games", 200, "--confirm-seeds", 30, "-o", "run.db")
    [(share,)] = query(agon.folder / "run.db", """
        SELECT avg(sign(b.rank - a.rank)) / 2 + 0.5 FROM results a JOIN results b USING (match)
        WHERE match >= 200 AND a.bot = 'candidate' AND b.bot = 'baseline'""")
    assert 1 / (1 + 10 ** (-result["confirmation"]["elo"] / 400)) == pytest.approx(share, abs=1e-3)


def test_an_edited_bot_is_refused(agon, judged):
    agon(*judged, *GUESSER, "--games", 4, "--confirm-seeds", 0, "-o", "run.db")
    agon.write("guess.sh", "echo 70\n")
    assert "changed" in agon.error("resume", "run.db", "--games", 8)


def test_a_relayed_bot_gets_the_values_that_export_names(agon):
    agon("referee", "new", "python", "game")
    agon.write("bot.sh", 'echo "got $1" >&2; read -r _; while read -r _; do echo 1; done')
    agon("tune", "relay:python3 -S game/referee.py", "--bot", "cmd:sh bot.sh {x}", "--param",
         "x=0.5,0,1", "--games", 6, "--confirm-seeds", 10, "-o", "run.db")
    logs = query(agon.folder / "run.db", "SELECT log FROM notes ORDER BY match, seat")
    values = [seat["parameters"]["x"] for match in agon.lines("export", "run.db")
              for seat in match["seats"]]
    assert [float(log.split()[-1]) for log, in logs] == values
    assert len(set(values)) >= 7 and values[-2] == 0.5


def test_a_server_is_started_with_each_probe(agon):
    agon.write("server.sh", f'echo "$1" >>seen; exec "{PROGRAM}" serve random --port "$PORT"')
    result = agon.json("tune", "battlesnake", "--seats", 2, "--set", "max_ticks=3", "--bot",
                       "server:sh server.sh {x}", "--param", "x=500,0,1000", "--games", 8,
                       "--confirm-seeds", 0)
    assert result["failures"]["count"] == 0
    assert len(set((agon.folder / "seen").read_text().split())) >= 8


def test_it_reads_the_lines_of_fishtest_and_openbench_as_people_save_them(agon, judged):
    agon.write("spsa.txt", "\ufeff# weights\r\nA,50,0,100,5,0.002\r\n\r\nb, FLOAT, 1, 0, 2, 0.1, "
               "0.002\r\nc, int, 6.0, 1.0, 12.0, 0.5, 0.002\r\nd=0.5,0,1,,")
    agon(*judged, "--bot", "cmd:sh guess.sh {a}", "--env", "--params", "spsa.txt", "--games", 2,
         "--confirm-seeds", 0, "-o", "run.db")
    definition = json.loads(query(agon.folder / "run.db", "SELECT definition FROM run")[0][0])
    assert definition["bots"][0]["spec"] == "cmd:env b=1.0 c=6 d=0.5 sh guess.sh 50"
    assert [each["max"] for each in definition["tuning"]["parameters"]] == [100, 2, 12, 1]


@pytest.mark.parametrize("bot, parameters, message", [
    ("cmd:sh b {x}", [], "nothing to tune"),
    ("cmd:sh b", ["x=1,0,2"], "never given x"),
    ("cmd:sh b {x} {y}", ["x=1,0,2"], "Add --param y="),
    ("cmd:sh b {x}", ["x=1,0,2", "X=1,0,2"], "two parameters"),
    ("cmd:sh b {x}", ["x=0,10,3"], "START,MIN,MAX"),
    ("cmd:sh b {x}", ["x=1,5,0,2,5"], "is not a parameter"),
    ("cmd:sh b {x}", ["x=1,0,nan"], "must be a number"),
    ("cmd:sh b {x}", ["x, int, 1.5, 0, 2, 1, 1"], "must be whole"),
    ("cmd:sh b {x}", ["x;y=1,0,2"], "cannot name"),
    ("mcts", ["playouts=5,-5,9"], "the range of playouts"),
    ("ai", ["friut=0,0,9"], "fruit")])
def test_mistakes_are_explained_and_leave_no_file(agon, bot, parameters, message):
    flags = [word for each in parameters for word in ("--param", each)]
    assert message in agon.error("tune", "snake", "--bot", bot, *flags, "--games", 100, "-o", "r")
    assert agon.files() == []


def test_a_file_of_too_many_parameters_names_its_line(agon):
    agon.write("many.csv", "".join(f"p{index},1,0,2\n" for index in range(50_000)))
    assert "many.csv:257" in agon.error("tune", "snake", "--bot", "ai", "--params", "many.csv")


def test_progress_shows_where_each_value_is_heading(terminal):
    terminal.start("tune", *AI, "--param", "room=500,0,900", "--games", 100_000_000, "-j", 1)
    terminal.expect(r"matches.*\n +fruit 0 -> [1-9]\d\d\b.*\n +room 500 -> \d+")
    terminal.press("C-c")
    terminal.expect_exit(130)
    assert "fruit 0 ->" not in terminal.text()


def test_the_report_plots_each_parameter_and_keeps_arguments_private(agon, judged):
    bot = "cmd:sh guess.sh {guess} '<script>sesame-key</script>' {idle}"
    result = agon.json(*judged, "--bot", bot, "--param", "idle=1,0,9", "--param", "guess=20,0,100",
                       "--games", 128, "--confirm-seeds", 12, "-o", "run.db")
    agon("report", "run.db", "-o", "shared.html")
    assert "sesame" not in (agon.folder / "shared.html").read_text()
    agon("report", "run.db", "-o", "own.html", "--show-private")
    browser = Browser()
    try:
        browser.open(agon.folder / "own.html")
        assert browser.texts(".plots .name") == ["guess", "idle"]
        assert browser.texts(".matters .change") == [f"20 → {result['parameters']['guess']}"]
        assert len(browser.all(".plots polyline")) == 2
        assert browser.text(".gain").startswith("Gained: +")
        assert shlex.split(browser.texts(".command")[0]) == [result["spec"]]
    finally:
        browser.driver.quit()


def test_a_stored_run_keeps_its_answer_and_its_probes(agon):
    shutil.copy(ROOT / "tests/stored/run-2-tuning.db", agon.folder / "run.db")
    assert agon.json("standings", "run.db")["spec"] == "ai:fruit=346,room=547"
    # Resuming checks that the built-in bot, with each match's values, still plays as recorded.
    assert agon.json("resume", "run.db", "--games", 80)["games"] == 80


def test_a_fixed_value_and_too_short_a_confirmation_are_refused(agon):
    assert "10 or more" in agon.error("tune", *AI, "--games", 10, "--confirm-seeds", 3)
    fixed = ["ai:Fruit=3" if word == "ai" else word for word in AI]
    assert "leave its value out" in agon.error("tune", *fixed, "--games", 10)


def test_a_resume_that_is_refused_changes_nothing(agon):
    agon("tournament", "snake", "-b", "random", "-b", "greedy", "--seeds", 2, "-o", "a.db")
    assert "one kind" in agon.error("resume", "a.db", "--seeds", 50, "--games", 100)
    assert agon.json("resume", "a.db")["matches"] == 4


def test_the_probes_of_a_sandboxed_bot_share_one_copy_of_it(agon):
    agon.write("mine/bot.sh", """stat -c %i "$0" >&2
while read -r line; do case $line in *'"start"'*) echo '{}';; *'"turn"'*) echo '{"action":"up"}';;
esac; done""")
    agon("tune", "battlesnake", "--bot", "cmd:sh mine/bot.sh {n}", "--param", "n=0.5,0.0,1.0",
         "--games", 8, "--confirm-seeds", 0, "--sandbox", "-j", 1, "-o", "a.db")
    logs = {seat["log"] for match in range(8) for seat in agon.json("logs", f"a.db:{match}")}
    assert len(logs - {""}) == 1
