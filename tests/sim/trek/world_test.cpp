#include <cmath>
#include <functional>
#include <numbers>

#include "games/games.h"
#include "runtime/json.h"
#include "sim/core/hash.h"
#include "tests/sim/trek/scene.h"

namespace agon::trek {
namespace {

TEST(Geometry, TheSineTableIsTheRoundedSine) {
  for (int heading = -256; heading < 256; ++heading) {
    EXPECT_EQ(sine(heading), std::lround(trig_one * std::sin(heading * std::numbers::pi / 128)));
  }
}

TEST(Geometry, SquareRootsRoundDown) {
  for (std::int64_t root = 1; root < 3'000'000'000; root += 1 + root / 50) {
    ASSERT_EQ(square_root(root * root), root);
    ASSERT_EQ(square_root(root * root - 1), root - 1);
  }
}

TEST(Geometry, TheHeadingOfAMoveIsItsHeading) {
  for (int heading = 0; heading < 256; ++heading) {
    for (const int length : {300, max_world}) {
      EXPECT_EQ(heading_of(Offset::towards(heading, length)), heading);
    }
  }
}

TEST(Geometry, HalfWayRoundIsPositive) {
  EXPECT_EQ(Torus{100}.offset({10, 60}, {60, 10}).x, 50);
  EXPECT_EQ(Torus{100}.offset({10, 60}, {60, 10}).y, 50);
  EXPECT_EQ(Torus{100}.offset({10, 0}, {61, 0}).x, -49);
}

TEST(SetUp, TheWorldGrowsWithTheShipsAndItsPlanetsLieApart) {
  State state;
  for (int seats = 1; seats <= max_ships; ++seats) {
    const Config config = prepared({}, seats);
    Trek::reset(state, config, seats);
    EXPECT_EQ(config.world.size, 30000 + 2000 * seats);
    EXPECT_EQ(state.planets.size(), 3 + seats);
    EXPECT_EQ(state.alive.size(), seats);
    for (const Planet& planet : state.planets) {
      const auto near = [&](const Planet& other) {
        return config.world.offset(planet.position, other.position).length() < 6000;
      };
      EXPECT_EQ(std::ranges::count_if(state.planets, near), 1);
    }
  }
}

TEST(SetUp, TeamsMustBeEqualUnlessShipsJoinAsTheyCome) {
  for (Config config : {Config{.teams = 1}, Config{.teams = 2}}) {
    EXPECT_TRUE(Trek::prepare(config, 29));
  }
  EXPECT_EQ(prepared({.teams = 2, .start_empty = true}, 29).members[0].size(), 15);
}

TEST(SetUp, ALiveGameStartsEmptyAndTakesEventsAsJson) {
  const Game game = trek_game();
  const std::vector<std::string> settings{"sized_for=8", "start_empty=true"};
  const auto simulation = game.simulate(game.configure(settings).value(), 29);
  simulation->reset(1);
  EXPECT_EQ(simulation->view(0)["size"].integer(), 46000);
  simulation->apply(parse_object(*game.event_type, R"({"kind":"join","ship":0})", "").value());
  EXPECT_TRUE(simulation->acting().empty());
  simulation->step(std::string(29 * sizeof(Action), '\0'));
  EXPECT_EQ(simulation->acting(), Seats::first(1));
  EXPECT_EQ(simulation->snapshot()["ships"].size(), 1);
}

TEST(Restore, RefusesWhatNoMatchCouldReach) {
  using Change = std::function<void(Snapshot&)>;
  const std::vector<std::pair<Change, std::string>> cases{
      {[](Snapshot& s) { s.ships[0].position.x = 32000; }, "outside the world"},
      {[](Snapshot& s) { s.ships[0].speed = 10; }, "speed is 10, but must be in 0..9"},
      {[](Snapshot& s) { s.ships[0].number = 1; }, "listed once"},
      {[](Snapshot& s) { s.ships.pop_back(); }, "listed once"},
      {[](Snapshot& s) { s.waiting.push_back({}); }, "listed once"},
      {[](Snapshot& s) { s.players.pop_back(); }, "one a seat"},
      {[](Snapshot& s) { s.players[1].side = 0; }, "must be on side 1"},
      {[](Snapshot& s) { s.next_number = 2; }, "next_number"},
      {[](Snapshot& s) { s.planets.pop_back(); }, "planets must have 4"},
      {[](Snapshot& s) { s.planets[0].owner = 2; }, "must be a side"},
      {[](Snapshot& s) { s.torpedoes.assign(9, {}); }, "up to 8 torpedoes"},
      {[](Snapshot& s) { s.wounds.push_back({}); }, "an enemy"},
      {[](Snapshot& s) { s.wrecks.push_back({}); }, "one wreck"},
      {[](Snapshot& s) { s.beams.push_back({.owner = 2}); }, "must be a seat"}};
  for (const auto& [change, words] : cases) {
    Scene scene({{0, 0}, {0, 0}});
    change(scene.world);
    const Problem problem = Trek::restore(scene.state, scene.config, scene.world);
    EXPECT_NE(problem.text().find(words), std::string::npos) << words << ": " << problem.text();
  }
}

void collect_integers(Value value, std::vector<Value>& integers) {
  if (value.type().kind == Type::Kind::integer) integers.push_back(value);
  for (const Field& field : value.type().fields) collect_integers(value[field], integers);
  for (int index = 0; value.type().item != nullptr && index < value.size(); ++index) {
    collect_integers(value[index], integers);
  }
}

// Under the sanitizers, this also finds any index or sum that a restored state takes too far.
TEST(Restore, WhateverItAcceptsPlaysOnToStatesThatItAccepts) {
  const std::vector<int> edges{0,   1,   -1,    9,           28,        29,
                               255, 999, 32767, tally_limit, INT32_MAX, INT32_MIN};
  Stream luck(2);
  int accepted = 0;
  in_wild_matches(41, [&](const State& state, const Config& config) {
    State other;
    Snapshot world;
    View view;
    const std::vector<Action> actions(config.seats, {.speed = 9, .weapon = Weapon::torpedo});
    Trek::snapshot(state, config, world);
    std::vector<Value> integers;
    collect_integers(Value::of(world), integers);
    for (int attempt = 0; attempt < 40; ++attempt) {
      Trek::snapshot(state, config, world);
      const Value changed = integers[luck.below(static_cast<int>(integers.size()))];
      const int edge = edges[luck.below(static_cast<int>(edges.size()))];
      std::memcpy(const_cast<std::byte*>(changed.data()), &edge, changed.type().size);
      if (Trek::restore(other, config, world)) continue;
      ++accepted;
      NoProbe probe;
      for (int tick = 0; tick < 10; ++tick) Trek::step(other, config, actions, probe);
      for (int seat = 0; seat < config.seats; ++seat) Trek::view(other, config, seat, view);
      Trek::snapshot(other, config, world);
      ASSERT_EQ(Trek::restore(other, config, world).text(), "");
    }
  });
  EXPECT_GT(accepted, 1000);
}

// Stored replays depend on these: a change of rules must be a new setting.
TEST(Determinism, MatchesEndInPinnedStates) {
  Hasher hasher;
  in_wild_matches(100, [&](const State& state, const Config& config) {
    Snapshot world;
    Trek::snapshot(state, config, world);
    hasher.add(world);
  });
  EXPECT_EQ(hasher.hash(), 2608377945297300981U);
}

}  // namespace
}  // namespace agon::trek
