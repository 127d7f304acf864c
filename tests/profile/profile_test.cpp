#include "profile/profile.h"

#include <gtest/gtest.h>

#include <cstdlib>
#include <cstring>

#include "games/games.h"
#include "os/allocations/count.h"
#include "tests/support/faulty_game.h"
#include "tournament/choices.h"

namespace agon {
namespace {

TEST(Profile, ReportsAnAllocationThatWasPlantedInATick) {
  Game game = find_game(standard_games(), "trek");
  game.bots = find_game(with_faults(standard_games()), "trek").bots;
  const Definition definition = define({.game = "trek",
                                        .bots = {{.spec = "random"}, {.spec = "suspect"}},
                                        .settings = {{"max_ticks=50"}}},
                                       {&game, 1});
  std::unique_ptr<int> kept;
  planted.in_bot = [&](ActionBits action, int tick) {
    if (tick == 7) kept = std::make_unique<int>();
    return action;
  };
  BotContext context(*definition.game, definition.limits);
  const Profile result = profile(definition, context, {Seconds(0.02), allocation_count});
  planted = {};

  EXPECT_EQ(result.allocations, result.ticks.ticks / 50);
  EXPECT_GT(result.allocations, 0);
  for (const PhaseShare& phase : result.phases)
    EXPECT_EQ(phase.allocations, phase.name == "bot suspect" ? result.allocations : 0);
}

TEST(Profile, CountsEachWayToAllocateOnce) {
  ASSERT_TRUE(allocations_are_counted());
  const auto allocations_in = [](auto work) {
    const std::int64_t before = allocation_count();
    work();
    return allocation_count() - before;
  };
  struct alignas(128) Wide {};
  void* volatile block = nullptr;
  EXPECT_EQ(allocations_in([] { return std::make_unique<int>(); }), 1);
  EXPECT_EQ(allocations_in([] { return std::make_unique<Wide>(); }), 1);
  EXPECT_EQ(allocations_in([&] { block = std::calloc(2, 8); }), 1);
  EXPECT_EQ(allocations_in([&] { block = std::realloc(block, 4'096); }), 1);
  EXPECT_EQ(allocations_in([&] { std::free(block); }), 0);
  EXPECT_EQ(allocations_in([&] { block = strdup("by a library"); }), 1);
  std::free(block);
}

TEST(Profile, HalfTheSpeedIsTwiceTheTime) {
  EXPECT_DOUBLE_EQ(compare_speeds({100}, {50}).slowdown(), 1);
}

TEST(Profile, CallsAChangeRealOnlyBeyondTheNoiseOfBothRuns) {
  const Speed before{100, 0.03};
  EXPECT_EQ(compare_speeds(before, {104, 0.04}).verdict(), "within the noise");
  EXPECT_EQ(compare_speeds(before, {106, 0.04}).verdict(), "faster");
  EXPECT_EQ(compare_speeds(before, {94, 0.04}).verdict(), "slower");
  EXPECT_EQ(compare_speeds(before, {200, std::nullopt}).verdict(), "noise unknown");
}

}  // namespace
}  // namespace agon
