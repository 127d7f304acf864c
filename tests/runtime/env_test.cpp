#include "runtime/env/env.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "games/games.h"
#include "runtime/error.h"

// The package's tests say what the arrays must hold. These take the same code under the sanitizers.
namespace agon {
namespace {

// For each part of each action, a random value that the mask allows.
std::vector<std::int64_t> allowed_actions(const Env& env, Stream& luck) {
  std::vector<std::int64_t> actions;
  const bool* mask = env.arrays().mask.get();
  for (std::size_t place = 0; place < env.arrays().reward.size(); ++place) {
    for (const ActionRange::Part& part : env.observer().actions().parts()) {
      int value = part.values == 2 && luck.below(32) > 0 ? 0 : luck.below(part.values);
      while (!mask[value]) value = (value + 1) % part.values;
      actions.push_back(value);
      mask += part.values;
    }
  }
  return actions;
}

void expect_observations_of_episodes(const Game& game, int seats,
                                     const std::vector<std::string>& settings) {
  const auto simulation = game.simulate(game.configure(settings).value(), seats);
  for (const Observation& kind : observations_of(game).kinds) {
    const auto env = make_env(*simulation, {.envs = 9,
                                            .observation = std::string(kind.name),
                                            .autoreset = Autoreset::same_step,
                                            .threads = 2});
    Stream luck(1);
    env->reset();
    for (int step = 0; step < 50; ++step) env->step(allowed_actions(*env, luck));
    const Observer& observer = env->observer();
    for (int index = 0; index < env->options().envs; ++index) {
      simulation->reset(env->episode(index).seed);
      simulation->step(env->episode(index).actions);
      for (const int seat : simulation->acting()) {
        std::vector<std::byte> expected(observer.bytes(), std::byte{0xff});
        observer.observe(simulation->view(seat).data(), seat, expected.data());
        const auto shown =
            env->arrays().observation.begin() + (index * seats + seat) * expected.size();
        EXPECT_TRUE(std::equal(expected.begin(), expected.end(), shown)) << game.name << kind.name;
      }
    }
  }
}

TEST(Env, ShowsWhatItsEpisodesLeadToWithTheFewestAndTheMostSeats) {
  for (const Game& game : standard_games()) {
    for (const int seats : {game.min_seats, game.max_seats})
      expect_observations_of_episodes(game, seats, {"max_ticks=30"});
  }
}

TEST(Env, WindowsStayInsideTheSmallestAndTheLargestBoards) {
  const Game& battlesnake = find_game(standard_games(), "battlesnake");
  expect_observations_of_episodes(battlesnake, 2, {"width=3", "height=3"});
  expect_observations_of_episodes(battlesnake, 16, {"width=25", "height=25"});
  expect_observations_of_episodes(battlesnake, 2, {"width=3", "height=25", "ruleset=wrapped"});
  const Game& snake = find_game(standard_games(), "snake");
  expect_observations_of_episodes(snake, 10, {"width=12", "height=12"});
  expect_observations_of_episodes(snake, 10, {"width=128", "height=64"});
}

TEST(Env, BattlesnakeIsTheSameWithEachInstructionSet) {
  for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets & -targets);
    expect_observations_of_episodes(find_game(standard_games(), "battlesnake"), 4,
                                    {"map=royale", "shrink_every=3"});
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(ThreadPool, RunsEachTaskOnceARoundAndPassesOnAFailure) {
  ThreadPool pool(3, 7);
  std::array<int, 7> runs{};
  for (int round = 0; round < 200; ++round)
    pool.run([&](int task, int /*thread*/) { ++runs[task]; });
  EXPECT_THROW(pool.run([&](int task, int /*thread*/) {
    if (++runs[task] > 0 && task == 4) throw bad_input("task 4 fails.");
  }),
               Error);
  pool.run([&](int task, int /*thread*/) { ++runs[task]; });
  EXPECT_EQ(std::ranges::count(runs, 202), 7);
}

}  // namespace
}  // namespace agon
