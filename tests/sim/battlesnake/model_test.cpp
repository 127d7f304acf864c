#include "tests/sim/battlesnake/model.h"

#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "sim/battlesnake/single.h"
#include "tests/sim/battlesnake/map_model.h"
#include "tests/sim/battlesnake/position.h"

namespace agon::battlesnake {
namespace {

// Mostly careful, so that snakes grow and meet before they crash.
std::vector<Move> unruly_moves(const Position& position, Stream& stream) {
  std::vector<Move> moves(position->seats());
  for (const int seat : position->acting()) {
    const int roll = stream.below(1 << 16);
    const int careful = single::random_safe_move(position.state(), position.config(), seat, roll);
    moves[seat] = Move(stream.below(40) == 0 ? roll % 4 : careful);
  }
  return moves;
}

void expect_same_snakes(const model::Game& expected, const Snapshot& snapshot) {
  const model::Game found(expected.settings, snapshot);
  for (int seat = 0; seat < snapshot.snakes.size(); ++seat) {
    const model::Worm& worm = expected.worms[seat];
    const ListedSnake& snake = snapshot.snakes[seat];
    ASSERT_EQ(std::tuple(snake.health, snake.eliminated, snake.by ? *snake.by : nobody),
              std::tuple(worm.health, worm.cause, worm.by));
    ASSERT_EQ(found.worms[seat].body, worm.alive() ? worm.body : decltype(worm.body)());
  }
}

// Plays one match in the engine and in the model, and counts how its snakes went out.
void play_beside_the_model(const Position& position, Seed seed, std::map<Cause, int>& causes) {
  Stream stream(seed, 1);
  position->reset(seed);
  model::Game plain(position.config(), position.snapshot());
  model::MapRules map(position.config());
  while (!position->over() && !testing::Test::HasFailure()) {
    const std::vector<Move> moves = unruly_moves(position, stream);
    position->step(tape_of(moves));
    plain.step(moves);
    const Snapshot& snapshot = position.snapshot();
    expect_same_snakes(plain, snapshot);
    const model::Game reached(plain.settings, snapshot);
    EXPECT_TRUE(map.allows_food(plain, reached.food));
    EXPECT_TRUE(map.allows_hazards(plain, reached.hazards_on_board()));
    plain.adopt_chance(snapshot);
  }
  ASSERT_FALSE(testing::Test::HasFailure()) << "seed " << seed << ": " << position.json();
  for (const model::Worm& worm : plain.worms) ++causes[worm.cause];
}

TEST(Model, CrowdedPlayAgreesWithItInEveryRuleset) {
  std::map<Cause, int> causes;
  for (const std::string_view ruleset : names_of(Ruleset{})) {
    for (auto [seats, settings] : std::vector<std::pair<int, Words>>{
             {8, {"width=7", "height=7", "minimum_food=12", "shrink_every=3"}},
             {3, {"width=6", "height=9", "minimum_food=0", "food_chance=0", "hazard_damage=-3"}},
             {16, {"food_chance=70", "shrink_every=2", "hazard_damage=40"}}}) {
      settings.push_back(fmt::format("ruleset={}", ruleset));
      settings.emplace_back("max_ticks=110");
      SCOPED_TRACE(fmt::to_string(fmt::join(settings, " ")));
      const Position position(seats, settings);
      for (Seed seed = 0; seed < 15; ++seed) {
        ASSERT_NO_FATAL_FAILURE(play_beside_the_model(position, seed, causes));
      }
    }
  }
  EXPECT_EQ(causes.size(), 7U) << "some way of going out never came up";
}

TEST(Model, PlayAgreesWithItOnEveryMap) {
  std::map<Cause, int> causes;
  for (std::size_t index = 0; index < names_of(Map{}).size(); ++index) {
    for (const char* ruleset : {"ruleset=standard", "ruleset=wrapped", "ruleset=solo"}) {
      const int damage = ruleset[8] == 'w' ? 100 : ruleset[9] == 't' ? 3 : -1;
      Words settings = settings_for(Map(index), 7);
      settings.insert(settings.end(),
                      {ruleset, "shrink_every=3", "food_chance=50", "minimum_food=3",
                       "max_ticks=90", fmt::format("hazard_damage={}", damage)});
      SCOPED_TRACE(fmt::to_string(fmt::join(settings, " ")));
      const Position position(4, settings);
      for (Seed seed = 0; seed < 2; ++seed) {
        ASSERT_NO_FATAL_FAILURE(play_beside_the_model(position, seed, causes));
      }
    }
  }
  EXPECT_GT(causes[Cause::hazard], 0);
}

}  // namespace
}  // namespace agon::battlesnake
