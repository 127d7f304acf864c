#include <gtest/gtest.h>

#include "reversi.h"
#include "tests/support/conformance.h"

namespace {

const bool conforms = agon::add_conformance_tests(reversi_game, {{"Duel", 2}});

std::int64_t sequences(const Reversi::State& state, int moves) {
  if (moves == 0) return 1;
  agon::LegalActions legal;
  Reversi::legal(state, {}, state.mover(), legal);
  if (moves == 1) return legal.size();
  std::int64_t count = 0;
  legal.for_each([&](int number) {
    const auto action = static_cast<Reversi::Action>(number);
    Reversi::State next = state;
    agon::NoProbe probe;
    Reversi::step(next, {}, std::array{action, action}, probe);
    count += sequences(next, moves - 1);
  });
  return count;
}

TEST(Reversi, TheCountsOfMovesFromTheStartAreTheKnownOnes) {
  Reversi::State start;
  Reversi::reset(start, {}, 0);
  int moves = 0;
  for (const int known : {4, 12, 56, 244, 1'396, 8'200, 55'092, 390'216})
    EXPECT_EQ(sequences(start, ++moves), known);
}

}  // namespace
