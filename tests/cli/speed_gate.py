"""A plugin whose cost is known to the instruction, for the tests of the speed gate."""

import json

from support import compile_library

SOURCE = """#include <stdlib.h>
    #include "agon_plugin.h"
    static uint64_t play(void* brain, const agon_seat* seat, int tick) {
      __asm__ volatile(".rept %d\\n nop\\n .endr");
      %s
      return (uint64_t)(tick %% 4);
    }
    AGON_PLUGIN(host) { host->add_bot(&(agon_bot){.name = "mine", .play = play}); }"""

# With one seat, the plugin is called once a tick.
PROFILE = ("profile", "snake", "--seats", 1, "-b", "mine=plugin:mine.so", "--seconds", 0.01)
GATE = (*PROFILE, "--instructions", "--compare", "old.json", "--max-slowdown", 1)


def build_plugin(folder, extra_instructions=0, code=""):
    folder.mkdir(parents=True, exist_ok=True)
    source = folder / "mine.c"
    source.write_text(SOURCE % (500 + extra_instructions, code))
    compile_library(source, folder / "mine.so")


def save_profile(agon):
    old = agon.json(*PROFILE, "--instructions")
    agon.write("old.json", json.dumps(old))
    return old


def slow_plugin_by_two_percent(agon, old):
    """Returns the instructions that this adds to a tick."""
    extra = round(0.02 * old["instructions_per_tick"])
    build_plugin(agon.folder, extra)
    return extra
