#include <gtest/gtest.h>

#include "games/games.h"
#include "tests/support/conformance.h"

namespace agon::burger {
namespace {

const bool conforms = add_conformance_tests(burger_game, {{"Solo", 1}, {"Versus", 2}});

}  // namespace
}  // namespace agon::burger
