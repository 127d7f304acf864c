"""The speed gate gives the right verdict every time on a busy machine."""

import os
import subprocess
import threading

import pytest

from speed_gate import GATE, build_plugin, save_profile, slow_plugin_by_two_percent

RUNS = 20


@pytest.fixture
def compiling():
    done = threading.Event()

    def compile_until_done():
        while not done.is_set():
            subprocess.run(["g++", "-O2", "-xc++", "-S", "-o", os.devnull, "-"], check=True,
                           input=b'#include <regex>\nstd::regex pattern("a*");')

    thread = threading.Thread(target=compile_until_done)
    thread.start()
    yield
    done.set()
    thread.join()


def test_the_gate_passes_an_unchanged_build_and_fails_a_two_percent_slowdown(agon, compiling):
    def exit_codes():
        return [agon(*GATE, code=None, env={**os.environ, "PADDING": "x" * 211 * run}).returncode
                for run in range(RUNS)]

    build_plugin(agon.folder)
    old = save_profile(agon)
    assert exit_codes() == [0] * RUNS
    slow_plugin_by_two_percent(agon, old)
    assert exit_codes() == [1] * RUNS
