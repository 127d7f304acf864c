#include "tests/support/conformance.h"

#include "coins.h"

const bool conforms =
    agon::add_conformance_tests(coins_game, {{"Duel", 2}, {"Four", 4, {"size=5"}}});
