#include "tests/support/conformance.h"

#include "games/games.h"

namespace agon {
namespace {

[[maybe_unused]] const bool conforms = add_conformance_tests(
    trek_game, {{"Solo", 1, {"max_ticks=300"}},
                {"Duel", 2},
                {"Teams", 6, {"teams=3", "sized_for=1", "max_ticks=600"}, 200},
                {"Brawl", 12, {"sized_for=1", "max_ticks=400", "respawn_ticks=1"}, 100},
                {"Full", 29, {"max_ticks=300"}, 100}});

}  // namespace
}  // namespace agon
