#include "tests/support/conformance.h"

#include "games/games.h"

namespace agon {
namespace {

const bool conforms = add_conformance_tests(
    snake_game, {{"Duel", 2},
                 {"Solo", 1},
                 {"Boxed", 4, {"walls=box", "width=20", "height=12", "mfprob=50", "respawn=1"}},
                 {"OneLife", 3, {"respawn=0", "width=14", "height=13", "fruits=8"}},
                 {"Crowd", 10, {"width=12", "height=12", "walls=random", "max_ticks=400"}},
                 {"Largest", 10, {"width=128", "height=64", "fruits=16", "max_ticks=400"}}});

}  // namespace
}  // namespace agon
