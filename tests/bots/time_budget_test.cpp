#include "bots/time_budget.h"

#include <gtest/gtest.h>

namespace agon {
namespace {

using namespace std::chrono_literals;

TEST(TimeBudget, OnlyTimeBeyondTheMoveLimitLeavesTheBank) {
  TimeBudget budget({.start_ms = 7, .move_ms = 100, .bank_ms = 50});
  EXPECT_EQ(budget.for_start(), 7ms);
  budget.spend_on_move(1ms);
  budget.spend_on_move(100ms);
  EXPECT_EQ(budget.for_move(), 150ms);
  budget.spend_on_move(130ms);
  EXPECT_EQ(budget.bank(), 20ms);
  budget.spend_on_move(500ms);
  EXPECT_EQ(budget.for_move(), 100ms);
}

TEST(TimeBudget, MovesThatAreAllowedNeverOverrunByMoreThanTheBankInAll) {
  for (Seed seed = 0; seed < 100; ++seed) {
    Stream luck(seed);
    TimeBudget budget({.move_ms = 10, .bank_ms = 40});
    TimeBudget::Duration overrun{};
    for (int move = 0; move < 50; ++move) {
      const std::chrono::milliseconds used(luck.below(25));
      if (used > budget.for_move()) continue;
      budget.spend_on_move(used);
      overrun += std::max(used - 10ms, 0ms);
    }
    EXPECT_EQ(overrun + budget.bank(), 40ms) << "seed " << seed;
  }
}

}  // namespace
}  // namespace agon
