#include "sumo.h"
#include "tests/support/conformance.h"

const bool conforms = agon::add_conformance_tests(
    sumo_game,
    {{"Duel", 2, {}, /*fairness_seeds=*/100}, {"Five", 5, {"ring=5.5"}, /*fairness_seeds=*/100}});
