#include <gtest/gtest.h>

#include "reversi.h"
#include "runtime/env/env.h"
#include "runtime/error.h"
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

TEST(Reversi, AnAgentMovesInEveryStepAndOnlyAsItsMaskAllows) {
  const agon::Game game = reversi_game();
  const auto rules = game.simulate(game.configure({}).value(), 2);
  const auto env = agon::make_env(*rules, {.bots = {"greedy", ""}});
  const agon::EnvArrays& arrays = env->arrays();
  env->reset();
  EXPECT_EQ(env->episode(0).ticks, 1);
  EXPECT_THROW(env->step(std::array<std::uint8_t, 2>{}), agon::Error);
  while (!arrays.terminated[0]) {
    ASSERT_TRUE(!arrays.acting[0] && arrays.acting[1]);
    const bool* mask = &arrays.mask[65];
    const auto first_legal = static_cast<std::uint8_t>(std::find(mask, mask + 65, true) - mask);
    env->step(std::array<std::uint8_t, 2>{0, first_legal});
  }
  const auto [black, white] = env->snapshot(0).value().as<Reversi::State>().discs;
  EXPECT_EQ(arrays.reward[1], std::clamp(std::popcount(white) - std::popcount(black), -1, 1));
}

}  // namespace
