"""Referees that start the bots themselves and print a result."""

import json
import shutil

import pytest

from referees import HERE, PYTHON, entered, faults, ranks, rare_seconds, script, sleepers

DUEL = entered(strong="cmd:20", weak="cmd:10")


def play(agon, game, *options, out="run.db", **keywords):
    return agon.json("tournament", game, "--seeds", 3, "-o", out, *options, **keywords)


def tokens(agon, name, count):
    for index in range(count):
        (agon.folder / name / str(index)).mkdir(parents=True)


@pytest.mark.parametrize("form", ["lines", "psyleague", "halite"])
def test_each_form_gives_ranks_and_puts_a_failed_bot_last(agon, form):
    assert ranks(agon.json("match", script(form), *DUEL)) == [1, 2]
    match = agon.json("match", script(form), *entered(a="cmd:20 fails", b="cmd:10"))
    assert (ranks(match), faults(match)) == ([2, 1], ["crash", None])


def test_the_referee_gets_the_seed_the_index_and_each_command_as_one_word(agon):
    agon.write("referee.sh", 'printf "%s|" "$@" >> "$(dirname "$0")/calls"; echo 1; echo 0')
    game = "referee:sh referee.sh {SEED} in/{index04}.txt {x} -p={players} {p2}"
    play(agon, game, "-j", 1, *entered(a="cmd:./a 'x y'", b="cmd:b $HOME"))
    last = agon.lines("export", "run.db")[-1]
    assert 0 <= last["seed"] < 2 ** 31 - 1
    assert (agon.folder / "calls").read_text().endswith(
        f"{last['seed']}|in/0002.txt|{{x}}|-p=b $HOME|-p=./a 'x y'|./a 'x y'|")
    assert "{p1} to {p2}" in agon.error("match", "referee:./r {p1} {p3}", *DUEL)


def test_the_log_tells_of_faults_that_scores_conceal_and_of_none_that_they_suggest(agon):
    both = agon.json("match", script("logged"), *entered(a="cmd:9 Timeout!", b="cmd:1 Invalid x"))
    assert faults(both) == ["timeout", "bad-reply"]
    lost = agon.json("match", script("logged"), "--seed", 0,
                     *entered(a="cmd:-1 Base destroyed!", b="cmd:5"))
    assert (lost["seats"][0]["score"], faults(lost)) == (-1, [None, None])
    assert faults(agon.json("match", script("lines"), *entered(a="cmd:-100000", b="cmd:5"))) == [
        None, None]


@pytest.mark.parametrize("body, words", [
    ("echo null; echo null", "printed no result"),
    ("echo 4", "1 score for 2 seats"),
    ("echo 4; echo 5; echo why >&2; exit 1", "exited with status 1"),
    ("echo '{\"ranks\": [0]}'", "not a list for 2 seats"),
    ("echo 1 2; echo '{\"failCause\": \"why\"}' > $1", "as its log says"),
    ("while :; do echo; sleep 0.2; done", "match_seconds"),
])
def test_a_referee_without_a_result_stops_the_run_and_scores_nothing(agon, body, words):
    agon.write("referee.sh", body)
    message = agon.error("tournament", "referee:sh referee.sh {log} {players}", *DUEL, "-j", 1,
                         "--set", "match_seconds=1" if "while" in body else "log_kb=1",
                         "-o", "run.db", code=3)
    assert words in message and "resume run.db" in message
    assert agon.json("standings", "run.db")["matches"] == 0


def test_a_failing_referee_is_tried_again_and_the_run_resumes_to_the_same_results(agon):
    clean = play(agon, script("lines"), *DUEL, out="clean.db")
    tokens(agon, "breaks", 2)
    assert play(agon, script("lines"), *DUEL, out="retried.db")["digest"] == clean["digest"]

    broken = agon.folder / f"breaks-on-{agon.lines('export', 'clean.db')[-1]['seed']}"
    broken.mkdir()
    assert "the referee broke" in agon.error("tournament", script("lines"), *DUEL, "--seeds", 3,
                                             "-j", 1, "-o", "run.db", code=3)
    assert agon.json("standings", "run.db")["matches"] == 4
    broken.rmdir()
    assert agon.json("resume", "run.db")["digest"] == clean["digest"]


def test_shards_merge_with_their_data_and_logs(agon):
    whole = play(agon, script("logged"), *DUEL)
    for shard in (0, 1):
        play(agon, script("logged"), *DUEL, "--shard", f"{shard}/2", out=f"{shard}.db")
    assert agon.json("merge", "0.db", "1.db", "-o", "all.db")["digest"] == whole["digest"]
    assert agon.lines("export", "all.db") == agon.lines("export", "run.db")
    assert agon("logs", "all.db:3", "--referee").stdout == agon(
        "logs", "run.db:3", "--referee").stdout != ""


def test_a_run_is_held_to_its_referee_and_to_what_that_reads(agon):
    agon.write("referee.sh", ". ./rules.sh")
    agon.write("rules.sh", "echo 1 0")
    play(agon, "referee:sh referee.sh {seed} {players}", *DUEL)
    agon.write("rules.sh", "echo 0 1")
    message = agon.error("resume", "run.db", "--seeds", 4)
    assert "referee" in message and "rules.sh" in message
    agon.write("rules.sh", "echo 1 0")
    assert agon.json("resume", "run.db", "--seeds", 4)["matches"] == 8


def test_an_ignored_seed_and_results_that_do_not_repeat_are_said(agon):
    kept = play(agon, script("lines"), *DUEL)
    assert (kept["repeatable"], kept["seed_ignored"], kept["distinct_games"]) == (True, False, 6)
    for out, game in [("echo.db", script("psyleague")), ("none.db", script("lines", seed=5))]:
        ignored = play(agon, game, *DUEL, out=out)
        assert (ignored["seed_ignored"], ignored["distinct_games"]) == (True, 2)
        assert "seed" in agon("standings", out).stdout
    assert play(agon, script("random"), *DUEL, out="random.db")["repeatable"] is False


def test_a_timeout_that_a_busy_machine_causes_is_not_scored(agon):
    tokens(agon, "hiccups", 1)
    run = play(agon, script("crowded"), *DUEL, "-j", 3)
    assert [(row["faults"], row["wins"]) for row in run["standings"]] == [(0, 6), (0, 0)]
    assert sum(row["excused"] for row in run["standings"]) > 0
    assert "played again" in agon("standings", "run.db").stdout


def test_no_process_outlives_its_match(agon):
    seconds = rare_seconds()
    agon.json("match", script("orphans"), *entered(a=f"cmd:{seconds}", b="cmd:1"))
    assert sleepers(seconds) == []


def test_data_is_exported_and_filtered_on(agon):
    agon.json("tournament", script("logged"), *DUEL, "--seeds", 6, "-o", "run.db")
    matches = agon.lines("export", "run.db")
    assert matches[0]["data"] == {"seed": matches[0]["seed"], "width": matches[0]["seed"] % 10}
    assert matches[0]["seats"][1]["data"] == {"depth": 10, "nodes": 5.5}
    wide = [match for match in matches if match["data"]["width"] > 4]
    part = agon.json("standings", "run.db", "--where", "width>4", "--where", "depth=20")
    assert 0 < len(wide) == part["matches"] == 2 * part["rated_seeds"] < len(matches)
    assert "width" in agon.error("standings", "run.db", "--where", "widht>4")
    assert "no condition" in agon.error("standings", "run.db", "--where", "width")


def test_the_log_is_kept_whole_or_said_to_be_cut(agon):
    play(agon, script("talkative"), *DUEL)
    agon("logs", "run.db:1", "--referee", "-o", "log.txt")
    assert len((agon.folder / "log.txt").read_text()) == 40_000
    play(agon, script("talkative"), *DUEL, "--set", "log_kb=4", out="cut.db")
    cut = agon("logs", "cut.db:1", "--referee")
    assert 4_000 < len(cut.stdout) < 10_000 and "log_kb" in cut.stderr


def test_solo_scores_are_relative_to_the_best_and_a_failure_is_never_good(agon):
    game = script("tester", seed="{index}")
    bots = entered(big="cmd:20", small="cmd:10", failing="cmd:10 fails")
    rows = agon.json("tournament", game, *bots, "--seats", 1, "--seeds", 4, "--lower-is-better",
                     "-o", "run.db")["standings"]
    assert rows[0]["bot"] == "small"
    assert {row["bot"]: (row["relative"], row["mean"], row["faults"]) for row in rows} == {
        "small": (1, 25, 0), "big": (0.5, 50, 0), "failing": (0.5, 20, 2)}
    assert agon.lines("export", "run.db")[3]["data"] == {"N": 1}
    part = agon.json("standings", "run.db", "--where", "N=1")
    assert (part["matches"], part["standings"][-1]["faults"]) == (3, 1)


@pytest.mark.parametrize("form, options, decision", [
    ("tester", ["--lower-is-better"], "H1"), ("tester", [], "H0"), ("decimal", [], "H0")])
def test_a_solo_test_follows_the_direction_of_scores(agon, form, options, decision):
    verdict = agon.json("sprt", script(form), "--seats", 1, "--candidate", "cmd:1", "--baseline",
                        "cmd:2", "--elo0=-150", "--elo1=150", *options, "-o", "run.db", code=None)
    assert verdict["decision"] == decision
    if form == "decimal":
        assert 0.1 <= agon.lines("export", "run.db")[0]["seats"][0]["score"] < 0.2


def test_check_compares_results_and_shares_no_argument(agon):
    shutil.copy(HERE / "script.py", agon.folder)
    agon.write("duel.toml", f"""
        game = "referee:env TOKEN=hunter2hunter2 {PYTHON} script.py lines {{seed}} x {{players}}"
        seeds = 2
        bots = [{{name = "a", spec = "cmd:20"}}, {{name = "b", spec = "cmd:10"}}]""")
    agon("check", "duel.toml", "--update")
    agon("check", "duel.toml")
    agon("tournament", "duel.toml", "-o", "run.db")
    agon("report", "run.db", "-o", "report.html")
    assert b"hunter2" not in (agon.folder / "duel.golden").read_bytes()
    assert "hunter2" not in agon("export", "run.db").stdout
    agon.write("script.py", (HERE / "script.py").read_text().replace("% 7", "% 7 + 1"))
    assert json.loads(agon("check", "duel.toml", "--json", code=1).stdout)


def test_what_needs_a_state_or_a_sandbox_says_so(agon):
    play(agon, script("lines"), *DUEL)
    for command in (["replay", "dump", "run.db:0"], ["replay", "verify", "run.db"],
                    ["profile", script("lines")], ["rules", script("lines")],
                    ["step", script("lines")], ["match", script("lines"), *DUEL, "--from", "x"]):
        assert "state" in agon.error(*command)
    assert "relay:" in agon.error("match", script("lines"), *DUEL, "--sandbox")
    assert "cmd:" in agon.error("match", script("lines"), "-b", "random", "-b", "random")
    assert "cmd:" in agon.error("tournament", script("lines"))
    assert "./nothing" in agon.error("match", "referee:./nothing", *DUEL, code=3)
