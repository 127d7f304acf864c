#include "tests/support/conformance.h"

#include "games/games.h"

namespace agon {
namespace {

const bool conforms = add_conformance_tests(
    battlesnake_game, {{"Duel", 2},
                       {"Solo", 1},
                       {"Four", 4},
                       {"Royale", 4, {"ruleset=royale", "shrink_every=2"}},
                       {"Wrapped", 3, {"ruleset=wrapped", "width=9", "height=5"}},
                       {"Constrictor", 4, {"ruleset=wrapped_constrictor", "width=7", "height=7"}},
                       {"Crowd", 16, {"width=25", "height=25"}}});

}  // namespace
}  // namespace agon
