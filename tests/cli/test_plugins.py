"""Bots in shared libraries."""

import json

import pytest

from support import compile_library


@pytest.mark.parametrize("bot, fault, words", [
    ("crash", "crash", "signal 6"),
    ("quit", "crash", "exited with status 0"),
    ("stillborn", "crash", "signal 6"),
    ("sore", "crash", "signal 6"),
    ("spin", "timeout", "did not move within 50 ms"),
    ("doze", "timeout", "did not move within 50 ms"),
    ("invalid", "bad-reply", "returned 4"),
    ("misspell", "bad-reply", "nearest is 'turn'"),
])
def test_misbehaving_costs_that_bot_that_match_alone(agon, plugin, bot, fault, words):
    run = agon.json("tournament", "battlesnake", "-b", f"plugin:{plugin}#{bot}",
                    "-b", f"plugin:{plugin}#circle", "-b", "random", "--seeds", 2,
                    "--move-ms", 50, "--bank-ms", 0, "--out", "a.db")
    assert run["matches"] == 12
    bad_seat = 1 if bot in ("stillborn", "sore") else 0
    for match in agon.lines("export", "a.db"):
        first, second = match["seats"][bad_seat], match["seats"][1 - bad_seat]
        assert first["fault"] == (fault if first["bot"] == bot else None)
        assert second["fault"] is None
        if first["fault"]:
            assert words in first["detail"] and (first["rank"], second["rank"]) == (2, 1)
    agon("replay", "verify", "a.db")


def test_a_crash_forfeits_even_if_the_repeated_match_ends_before_it(agon, plugin):
    match = agon.json("match", "battlesnake", "-b", f"plugin:{plugin}#crash",
                      "-b", f"plugin:{plugin}#fickle", "--record", "a.agr")
    assert [(seat["fault"], seat["rank"]) for seat in match["seats"]] == [("crash", 2), (None, 1)]
    agon("replay", "verify", "a.agr")


def test_the_log_before_a_crash_is_kept(agon, plugin):
    agon("match", "battlesnake", "-b", f"plugin:{plugin}#confess",
         "-b", f"plugin:{plugin}#circle", "--record", "a.agr")
    assert agon.json("logs", "a.agr")[0]["log"] == "still here\n" * 2


@pytest.mark.parametrize("bot, words", [
    ("unborn", "signal 6"), ("endless", "signal 6"), ("confused", "nearest is 'turn'")])
def test_a_bot_that_cannot_start_and_end_stops_the_run_before_it_begins(agon, plugin, bot, words):
    message = agon.error("tournament", "battlesnake", "-b", f"plugin:{plugin}#{bot}",
                         "-b", "random", "--out", "a.db", code=3)
    assert f"bot '{bot}'" in message and words in message
    assert agon.files() == []


def test_crashes_give_the_same_run_for_any_job_count(agon, plugin):
    digests = {agon.json("tournament", "battlesnake", "-b", "random", "-b", "random",
                         "-b", f"plugin:{plugin}#crash", "--seeds", 40, "--jobs", jobs)["digest"]
               for jobs in (1, 3)}
    assert len(digests) == 1


def test_slow_moves_draw_on_the_bank_until_it_is_empty(agon, plugin):
    def fault(bank_ms):
        return agon.json("match", "battlesnake", "-b", f"plugin:{plugin}#doze", "-b", "random",
                         "--set", "max_ticks=6", "--move-ms", 10,
                         "--bank-ms", bank_ms)["seats"][0]["fault"]

    assert fault(5000) is None
    assert fault(200) == "timeout"


def test_a_plugin_sees_the_true_view_and_keeps_a_brain_for_each_seat(agon, plugin):
    spec = f"plugin:{plugin}#report"
    match = agon.json("match", "battlesnake", "-b", spec, "-b", spec, "--set", "max_ticks=5",
                      "--record", "a.agr")
    assert [seat["bot"] for seat in match["seats"]] == ["report", "report-2"]
    states = [line["state"] for line in agon.lines("replay", "dump", "a.agr")[:-1]]
    for seat in agon.json("logs", "a.agr"):
        views = [json.loads(line) for line in seat["log"].splitlines()]
        assert [view["snakes"] for view in views] == [state["snakes"] for state in states]
        assert "luck" not in views[0]


@pytest.mark.parametrize("source, words", [
    ("int unrelated;", "no symbol agon_plugin_init"),
    ("void agon_plugin_init(void* host) {}", "no symbol agon_plugin_abi"),
    ("const int agon_plugin_abi = 99; void agon_plugin_init(void* host) {}", "ABI version 99"),
    ('#include "agon_plugin.h"\nAGON_PLUGIN(host) { __builtin_trap(); }', "killed by signal"),
    ('#include "agon_plugin.h"\nAGON_PLUGIN(host) { for (;;); }', "did not start within 1500 ms"),
])
def test_a_library_that_cannot_start_stops_the_run_before_it_begins(agon, source, words):
    compile_library(agon.write("bad.c", source), agon.folder / "bad.so")
    message = agon.error("tournament", "battlesnake", "-b", "plugin:bad.so", "-b", "random",
                         "--start-ms", 1500, "--out", "a.db", code=3)
    assert "bot 'bad'" in message and words in message
    assert agon.files() == ["bad.c", "bad.so"]


def test_a_wrong_choice_of_bot_lists_the_right_ones(agon, plugin):
    assert "#circle, #crash" in agon.error("match", "battlesnake", "-b", f"plugin:{plugin}")
    assert "nearest is 'circle'" in agon.error("match", "battlesnake", "-b",
                                               f"plugin:{plugin}#circel")
    assert "no bot that plays snake" in agon.error("match", "snake", "-b", f"plugin:{plugin}")
    assert "cannot be sandboxed" in agon.error("match", "battlesnake", "--sandbox", "-b",
                                               f"plugin:{plugin}#circle")
