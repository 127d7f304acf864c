"""agon profile. What a loaded machine could change is not asserted."""

import json

import pytest

from support import compile_library, GAMES

BRIEFLY = ("--seconds", 0.05)

SLOW_BOT = """import json, sys, time
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        time.sleep(0.3 if message["tick"] == 2 else 0)
    if message["type"] != "end":
        print(json.dumps({"action": "up"}), flush=True)
"""


@pytest.mark.parametrize("game", GAMES)
def test_a_game_ticks_without_allocating(agon, game):
    profile = agon.json("profile", game, *BRIEFLY)
    assert profile["allocations"] == 0 and profile["counted_ticks"] > 0
    assert min(profile["ticks_per_second"], profile["mean_ticks"], profile["state_bytes"]) > 0
    assert sum(phase["share"] for phase in profile["phases"]) == pytest.approx(1)
    assert {"recording", "views", "bot random"} < {phase["name"] for phase in profile["phases"]}
    assert profile["tick_ns"]["p50"] <= profile["tick_ns"]["p99"] <= profile["slowest"]["ns"]


def test_a_slow_program_gets_its_share_and_its_slowest_tick(agon):
    agon.write("bot.py", SLOW_BOT)
    profile = agon.json("profile", "snake", "-b", "slow=cmd:/usr/bin/python3 -S bot.py", "-b",
                        "random", "--set", "max_ticks=4", "--move-ms", 20000, *BRIEFLY)
    assert max(profile["phases"], key=lambda phase: phase["share"])["name"] == "bot slow"
    assert profile["slowest"]["tick"] == 2 and profile["slowest"]["ns"] > 0.29e9
    assert (profile["clock"], profile["mean_ticks"], profile["fault"]) == ("wall", 4, None)


def test_a_plugin_that_hangs_ends_the_profile(agon, plugin):
    message = agon.error("profile", "battlesnake", "-b", f"plugin:{plugin}#spin", "--move-ms", 50,
                         "--bank-ms", 10, code=3)
    assert "'spin' did not move within 50 ms and the 10 ms left in its bank at tick 2" in message


def test_a_plugin_has_one_bank_for_a_match_as_in_a_tournament(agon):
    source = agon.write("slow.c", """#include <unistd.h>
        #include "agon_plugin.h"
        static uint64_t play(void* brain, const agon_seat* seat, int tick) {
          usleep(100000);
          return (uint64_t)(tick % 4);
        }
        AGON_PLUGIN(host) { host->add_bot(&(agon_bot){.name = "slow", .play = play}); }""")
    compile_library(source, agon.folder / "slow.so")
    game = ["snake", "-b", "plugin:slow.so", "--move-ms", 10, "--bank-ms", 200]
    assert agon.json("match", *game, "-b", "random")["seats"][0]["fault"] == "timeout"
    assert "left in its bank" in agon.error("profile", *game, code=3)


def test_a_plugin_that_is_slow_in_the_same_tick_of_each_match_is_profiled(agon, plugin):
    profile = agon.json("profile", "battlesnake", "-b", f"plugin:{plugin}#doze", "--set",
                        "max_ticks=1", "--move-ms", 200, "--bank-ms", 0, "--seconds", 1.5)
    assert max(profile["phases"], key=lambda phase: phase["share"])["name"] == "bot doze"


def test_a_trace_has_each_phase_within_its_tick(agon):
    agon("profile", "snake", "--set", "max_ticks=5000", "--trace", "t.json", *BRIEFLY)
    events = json.loads((agon.folder / "t.json").read_text())["traceEvents"][1:]
    ticks = {event["args"]["tick"]: event for event in events if event["name"] == "tick"}
    assert 1000 <= len(ticks) <= 2000 and len(events) > 5 * len(ticks)
    for event in events:
        tick = ticks[event["args"]["tick"]]
        assert tick["ts"] <= event["ts"] <= tick["ts"] + tick["dur"] - event["dur"] + 0.002
    assert "already exists" in agon.error("profile", "snake", "--trace", "t.json")


def test_a_comparison_plays_the_same_matches_and_states_the_noise(agon):
    old = agon.json("profile", "burger", *BRIEFLY)
    agon.write("old.json", json.dumps({**old, "ticks_per_second": 1000, "noise": 0.01}))
    new = agon.json("profile", "burger", "--compare", "old.json", *BRIEFLY)
    assert (new["round_matches"], new["mean_ticks"]) == (old["round_matches"], old["mean_ticks"])
    assert new["compare"]["change"] == pytest.approx(new["ticks_per_second"] / 1000 - 1)
    assert "noise" in agon("profile", "burger", "--compare", "old.json", *BRIEFLY).stdout
    assert "'lives' is 3" in agon.error("profile", "burger", "--set", "lives=1", "--compare",
                                        "old.json")
    assert "not a profile" in agon.error("profile", "burger", "--compare", agon.write("x", "[]"))


def test_a_comparison_that_would_take_hours_is_refused(agon):
    old = agon.json("profile", "burger", *BRIEFLY)
    agon.write("old.json", json.dumps({**old, "round_matches": 100_000_000}))
    assert "Raise --seconds" in agon.error("profile", "burger", "--compare", "old.json", *BRIEFLY)


def test_one_bot_fills_the_usual_seats(agon):
    def heading(*options):
        return agon("profile", "battlesnake", *options, *BRIEFLY).stdout.splitlines()[0]

    assert heading("-b", "greedy") == heading() != heading("-b", "greedy", "--seats", 1)


@pytest.mark.parametrize("flags", [["--batch"], ["-b", "territory"]])
def test_choosing_vector_code_is_not_counted_as_allocation(agon, flags):
    assert agon.json("profile", "battlesnake", *flags, *BRIEFLY)["allocations"] == 0


def test_a_batch_is_timed_only_where_there_is_one(agon):
    profile = agon.json("profile", "battlesnake", "--batch", *BRIEFLY)
    assert profile["batch"]["lanes"] >= 1 and 40 < profile["mean_ticks"] < 110
    assert "no batch engine" in agon.error("profile", "snake", "--batch")
    assert "either -b" in agon.error("profile", "battlesnake", "--batch", "-b", "greedy")
