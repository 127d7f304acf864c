"""agon profile with --instructions and limits."""

import json
import os
from xml.etree import ElementTree

import pytest

from speed_gate import GATE, PROFILE, build_plugin, save_profile, slow_plugin_by_two_percent
from support import ROOT

BRIEFLY = ("--seconds", 0.01)


def by_phase(profile):
    return {phase["name"]: phase["instructions_per_tick"] for phase in profile["phases"]}


def problems_in(report):
    return {case.get("name"): [child.tag for child in case if child.tag != "system-out"]
            for case in ElementTree.parse(report).iter("testcase")}


def test_an_unchanged_build_passes_anywhere_and_one_that_is_two_percent_slower_fails(agon):
    build_plugin(agon.folder)
    old = save_profile(agon)
    assert sum(by_phase(old).values()) == pytest.approx(old["instructions_per_tick"], rel=0.2)

    elsewhere = agon.folder / ("a long path " * 9)
    build_plugin(elsewhere)
    (elsewhere / "old.json").write_text(json.dumps(old))
    same = agon.json(*GATE, cwd=elsewhere, env={**os.environ, "PADDING": "x" * 3001})
    assert same["instructions_per_tick"] == pytest.approx(old["instructions_per_tick"], rel=1e-4)
    assert same["ok"] and same["compare"]["same_matches"]

    extra = slow_plugin_by_two_percent(agon, old)
    slow = agon.json(*GATE, "--max-allocations", 0, "--junit", "r.xml", code=1)
    assert slow["compare"]["instructions_change"] == pytest.approx(0.02, abs=0.001)
    rises = {name: count - by_phase(old)[name] for name, count in by_phase(slow).items()}
    assert rises == pytest.approx({**dict.fromkeys(rises, 0), "bot mine": extra}, abs=0.1)
    assert "Most of the rise is in 'bot mine'" in slow["gate"][0]["detail"]
    assert problems_in(agon.folder / "r.xml") == {"speed": ["failure"], "allocations": []}


def test_other_matches_are_pointed_out_and_another_cpu_is_refused(agon):
    count = ("profile", "snake", "--set", "max_ticks=20", "--instructions", *BRIEFLY)
    old = agon.json(*count, "-b", "greedy")
    agon.write("old.json", json.dumps(old))
    gate = (*count, "--compare", "old.json", "--max-slowdown", 1)
    assert "the matches went differently" in agon(*gate).stdout

    old["instructions"]["cpu"] = "z80"
    agon.write("old.json", json.dumps(old))
    assert "for z80" in agon.error(*gate, "--junit", "r.xml")
    assert problems_in(agon.folder / "r.xml") == {"profile": ["error"]}


def test_a_batch_is_counted_and_its_time_compared_only_on_one_vector_target(agon):
    batch = ("profile", "battlesnake", "--batch", *BRIEFLY)
    old = agon.json(*batch, "--instructions")
    assert old["instructions_per_tick"] > 10 and old["instructions"]["allocations"] == 0
    agon.write("old.json", json.dumps(old))
    assert "to both" in agon.error(*batch, "--compare", "old.json", "--max-slowdown", 5)
    old = agon.json(*batch)
    old["batch"]["target"] = "MMX"
    agon.write("old.json", json.dumps(old))
    assert "timed on MMX" in agon.error(*batch, "--compare", "old.json", "--max-slowdown", 5)


@pytest.mark.parametrize("options", [[], ["--instructions"]])
def test_a_malloc_in_the_loop_fails_the_gate(agon, options):
    build_plugin(agon.folder, code="void* volatile block = malloc(9); free(block);")
    profile = agon.json(*PROFILE, *options, "--max-allocations", 0.9, code=1)
    assert profile["allocations"] == profile["counted_ticks"]
    assert "'bot mine' makes the most" in profile["gate"][0]["detail"]
    assert agon.json(*PROFILE, *options, "--max-allocations", 1)["ok"]


def test_a_bot_that_forfeits_does_not_pass_for_a_fast_one(agon):
    build_plugin(agon.folder, code="return 99;")
    assert "bots FAILED: mine forfeited" in agon(*PROFILE, "--max-allocations", 99, code=1).stdout


@pytest.mark.parametrize("speed, code, words", [(1e12, 1, "% more time"), (1, 0, "% less time")])
def test_without_instructions_in_both_profiles_time_decides(agon, speed, code, words):
    old = json.loads((ROOT / "tests/stored/profile-1.json").read_text())
    agon.write("old.json", json.dumps({**old, "ticks_per_second": speed}))
    text = agon("profile", "snake", "--compare", "old.json", "--max-slowdown", 50, *BRIEFLY,
                code=code).stdout
    change = text.splitlines()[2]
    assert words in change and change[0].isdigit() and words in text.splitlines()[-1]


def test_what_cannot_be_counted_or_judged_is_refused_with_the_fix(agon):
    count = ("profile", "snake", "--instructions")
    assert "apt-get install valgrind" in agon.error(*count, env={"PATH": str(agon.folder)}, code=3)
    agon.write("bot.py", "import sys\nfor line in sys.stdin: print('{}', flush=True)")
    assert "programs and servers" in agon.error(*count, "-b", "cmd:/usr/bin/python3 bot.py")
    assert "needs --compare" in agon.error(*count, "--max-slowdown", 1)
    assert "nothing to report" in agon.error(*count, "--junit", "r.xml")
    agon.write("old.json", "{}")
    assert "would write over" in agon.error(*count, "--compare", "old.json", "--max-slowdown", 1,
                                            "--junit", "./old.json")
