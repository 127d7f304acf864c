#include <gtest/gtest.h>

#include "kuhn.h"
#include "runtime/table.h"
#include "tests/support/conformance.h"

namespace {

const bool conforms = agon::add_conformance_tests(kuhn_game, {{"Duel", 2}});

TEST(Kuhn, TheFirstSeatLosesAnEighteenthOfAChipAHandAtEquilibrium) {
  const agon::Game game = kuhn_game();
  agon::Table table(game, {"equilibrium", "equilibrium"}, {"hands=100000"});
  double chips = 0;
  for (agon::Seed seed = 0; seed < 5; ++seed)
    chips += static_cast<double>(table.play(seed).placings[0].score);
  // A hand's result has a standard deviation of about 1.2, so this is four standard errors.
  EXPECT_NEAR(chips / 500'000, -1.0 / 18, 0.007);
}

}  // namespace
