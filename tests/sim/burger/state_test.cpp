#include <gmock/gmock.h>

#include <map>

#include "games/games.h"
#include "runtime/error.h"
#include "runtime/json_writer.h"
#include "runtime/table.h"
#include "sim/burger/vet.h"
#include "tests/sim/burger/kitchen.h"
#include "tests/support/conformance.h"

namespace agon::burger {
namespace {

using testing::HasSubstr;

const bool conforms = add_conformance_tests(
    burger_game, {{"Solo", 1}, {"Versus", 2}, {"Crowded", 1, {"level=4", "enemies=12"}}});

// Calls `check` on every `stride`th state of a match between `bots`.
void replay(const Game& game, const std::vector<std::string>& bots, Seed seed, int stride,
            auto check) {
  Table table(game, bots, {"max_ticks=4000"});
  Tape rest = table.play(seed).actions;
  Simulation& simulation = table.simulation();
  for (simulation.reset(seed); !rest.empty() && !testing::Test::HasFailure();) {
    const Tape ticks = rest.substr(0, stride * bots.size() * sizeof(Action));
    simulation.step(ticks);
    rest.remove_prefix(ticks.size());
    check(simulation);
  }
}

std::string problem_of(const Simulation& simulation) {
  const Problem problem =
      vet(simulation.snapshot().as<Snapshot>(), simulation.config().as<Config>());
  return std::string(problem.text());
}

TEST(BurgerState, EveryStateOfRealPlayPassesTheVetting) {
  const Game game = burger_game();
  const auto passes = [](const Simulation& simulation) { EXPECT_EQ(problem_of(simulation), ""); };
  for (Seed seed = 0; seed < 6; ++seed) {
    replay(game, {"master"}, seed, 1, passes);
    replay(game, {"master", "cook"}, seed, 1, passes);
  }
}

void collect_scalars(Value value, std::vector<Value>& scalars) {
  using enum Type::Kind;
  const Type& type = value.type();
  if (type.kind == integer || type.kind == boolean || type.kind == choice || type.kind == maybe)
    scalars.push_back(value);
  for (const Field& field : type.fields) collect_scalars(value[field], scalars);
  for (int i = 0; type.item != nullptr && i < value.size(); ++i) collect_scalars(value[i], scalars);
}

// Sets one field to some value that JSON could give it.
void mutate(Value snapshot, Stream& luck) {
  std::vector<Value> scalars;
  collect_scalars(snapshot, scalars);
  const Value scalar = scalars[luck.below(static_cast<int>(scalars.size()))];
  const Type& type = scalar.type();
  std::int64_t number = luck.below(std::max<int>(2, static_cast<int>(type.choices.size())));
  if (type.kind == Type::Kind::integer) {
    const std::int64_t step = std::int64_t{1} << luck.below(7);
    number = luck.below(4) == 0 ? static_cast<std::int64_t>(luck.next())
                                : scalar.integer() + (luck.below(5) - 2) * step;
  }
  std::memcpy(const_cast<std::byte*>(scalar.data()), &number,
              type.kind == Type::Kind::maybe ? 1 : type.size);
}

TEST(BurgerState, AChangedSnapshotIsRefusedOrPlaysOnSoundly) {
  const Game game = burger_game();
  Stream luck(1);
  int refused = 0;
  int played = 0;
  for (const auto& bots : {std::vector<std::string>{"master"}, {"master", "cook"}}) {
    Table table(game, bots, {"max_ticks=4000"});
    Simulation& changed = table.simulation();
    replay(game, bots, 1, 3, [&](const Simulation& simulation) {
      const Object snapshot(simulation.snapshot());
      mutate(snapshot.value(), luck);
      try {
        changed.restore(snapshot.value());
      } catch (const Error&) {
        ++refused;
        return;
      }
      ++played;
      const std::string tick(bots.size() * sizeof(Action), '\0');
      for (int i = 0; i < 30 && !changed.over(); ++i) changed.step(tick);
      EXPECT_EQ(problem_of(changed), "") << json_text(snapshot.value());
    });
  }
  EXPECT_GT(refused, 300);
  EXPECT_GT(played, 300);
}

TEST(BurgerState, ARefusalNamesTheField) {
  const Match match;
  const auto problem_after = [&](auto change) {
    Snapshot snapshot;
    Burger::snapshot(match, match.config, snapshot);
    change(snapshot);
    return std::string(vet(snapshot, match.config).text());
  };
  EXPECT_THAT(problem_after([](Snapshot& s) { s.level_number = 0; }),
              HasSubstr("level_number is 0"));
  EXPECT_THAT(problem_after([](Snapshot& s) { s.chef_seat = 1; }), HasSubstr("chef_seat is 1"));
  EXPECT_THAT(problem_after([](Snapshot& s) { s.chef.at.y = 9000; }), HasSubstr("chef must"));
  EXPECT_THAT(problem_after([](Snapshot& s) { s.slices[1].column = 5; }), HasSubstr("slices[1]"));
  EXPECT_THAT(problem_after([](Snapshot& s) { s.slices.pop_back(); }), HasSubstr("3 slices"));
  EXPECT_THAT(problem_after([](Snapshot& s) { s.enemies[2].slice = 77; }), HasSubstr("enemies[2]"));
  EXPECT_THAT(problem_after([](Snapshot& s) { s.luck.enemies.clear(); }), HasSubstr("6 enemies"));
}

TEST(BurgerState, VersusTakesItsLevelFromTheSeedUnlessOneIsSet) {
  const Game game = burger_game();
  const auto levels_met = [&](const std::vector<std::string>& settings) {
    const auto simulation = game.simulate(game.configure(settings).value(), 2);
    std::map<std::int64_t, int> counts;
    for (Seed seed = 0; seed < 600; ++seed) {
      simulation->reset(seed);
      ++counts[simulation->snapshot()["level_number"].integer()];
    }
    return counts;
  };
  auto counts = levels_met({});
  for (int level = 1; level <= 6; ++level) EXPECT_NEAR(counts[level], 100, 30);
  EXPECT_EQ(levels_met({"level=3"})[3], 600);
}

TEST(BurgerState, EnemySlotsHoldTheKindsInTurn) {
  const auto kinds = [](const Match& match) {
    std::string initials;
    for (const Enemy& enemy : match.enemies) initials += name_of(enemy.kind)[0];
    return initials;
  };
  EXPECT_EQ(kinds(Match(1)), "espesp");
  EXPECT_EQ(kinds(Match(2)), "esps");
}

TEST(BurgerState, TheViewCarriesTheLevel) {
  const Match match;
  EXPECT_THAT(json_text(Value::of<View>(match)),
              testing::EndsWith(R"("chef":[10,13],"treat":[18,13],"doors":[[22,1],[8,13],[0,1]],)"
                                R"("columns":[{"x":1,"stops":[1,3,5,7,9,11,13],"plate":15}]}})"));
}

// Stored replays hold hashes like these. A change to the rules must be a new setting.
TEST(BurgerState, PinnedMatchesEndInTheSameStates) {
  const Game game = burger_game();
  const auto final_hash = [&](const std::vector<std::string>& bots) {
    Table table(game, bots);
    table.play(1);
    return table.simulation().hash();
  };
  EXPECT_EQ(final_hash({"cook"}), 6834253982151804823U);
  EXPECT_EQ(final_hash({"cook", "walker"}), 15758340371981622404U);
}

}  // namespace
}  // namespace agon::burger
