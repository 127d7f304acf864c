#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "sim/trek/trek.h"

namespace agon::trek {

inline Config prepared(Config config, int seats) {
  const Problem problem = Trek::prepare(config, seats);
  EXPECT_EQ(problem.text(), "");
  return config;
}

// Ships at rest at given points, in a world 32000 wide whose four planets lie along y = 28000.
// Tests edit `world` and `actions` between runs.
struct Scene {
  static constexpr Point first_planet{4000, 28000};

  explicit Scene(const std::vector<Point>& positions, Config settings = {}) {
    settings.sized_for = 1;
    config = prepared(settings, static_cast<int>(positions.size()));
    Trek::reset(state, config, 1);
    Trek::snapshot(state, config, world);
    for (int index = 0; index < world.planets.size(); ++index) {
      world.planets[index].position = {first_planet.x + 8000 * index, first_planet.y};
    }
    for (Ship& ship : world.ships) {
      ship.position = positions[ship.number];
      ship.heading = 0;
    }
    actions.assign(positions.size(), {.shields = true});
  }

  Ship& ship(int number) {
    Ship* found = std::ranges::find(world.ships, number, &Ship::number);
    if (found == world.ships.end()) throw std::logic_error("that ship is not alive");
    return *found;
  }

  // In whole points, of shield and hull together. Less than a point is repaired in a tick.
  int damage_to(int number) {
    return (full_shield + full_hull - ship(number).shield - ship(number).hull + whole - 1) / whole;
  }

  void fire(int number, Weapon weapon, std::uint8_t aim = 0) {
    actions[number].weapon = weapon;
    actions[number].aim = aim;
  }

  void run(int ticks = 1) {
    load();
    NoProbe probe;
    for (int tick = 0; tick < ticks; ++tick) Trek::step(state, config, actions, probe);
    Trek::snapshot(state, config, world);
  }

  // Returns why the event is refused, if it is.
  std::string apply(EventKind kind, std::uint8_t number) {
    load();
    const Problem problem = Trek::apply(state, config, {kind, number});
    Trek::snapshot(state, config, world);
    return std::string(problem.text());
  }

  const View& view(int seat) {
    load();
    return Trek::view(state, config, seat, scratch);
  }

  void load() {
    const Problem problem = Trek::restore(state, config, world);
    if (problem) throw std::logic_error(std::string(problem.text()));
  }

  Config config;
  State state;
  Snapshot world;
  View scratch;
  std::vector<Action> actions;
};

// Crowded matches in which ships do everything at random, joining and leaving too. Calls
// `check(state, config)` on every `stride`th tick.
void in_wild_matches(int stride, auto check) {
  const std::vector<std::pair<Config, int>> tables{
      {{.sized_for = 1, .capture_ticks = 2, .respawn_ticks = 5}, 12},
      {{.teams = 3, .sized_for = 8, .start_empty = true, .capture_ticks = 1}, 29},
      {{.sized_for = 2, .ship_sensors = 2500, .planet_sensors = 7001, .capture_ticks = 1}, 16},
      {{.teams = 2, .sized_for = 1, .ship_sensors = 15999, .cloak_sensors = 9000}, 8}};
  Stream luck(5);
  for (const auto& [settings, seats] : tables) {
    const Config config = prepared(settings, seats);
    State state;
    Trek::reset(state, config, luck.next());
    std::vector<Action> actions(seats);
    const auto draw = [&](int bound) { return static_cast<std::uint8_t>(luck.below(bound)); };
    for (int tick = 1; tick <= 1200 && !testing::Test::HasFailure(); ++tick) {
      for (Action& action : actions) {
        if (draw(30) == 0) action = {draw(256), draw(10), draw(3) == 0, draw(3) == 0, draw(9) == 0};
        action.weapon = draw(8) == 0 ? Weapon{draw(4)} : Weapon::hold;
        if (luck.below(2000) == 0) action.weapon = Weapon::self_destruct;
        action.aim = draw(256);
      }
      NoProbe probe;
      Trek::step(state, config, actions, probe);
      if (draw(40) == 0) Trek::forfeit(state, config, draw(seats));
      const Maybe<int> number = joining_number(state.players, state.next_number);
      if (number && draw(8) == 0) {
        ASSERT_FALSE(Trek::apply(state, config, {.ship = static_cast<std::uint8_t>(*number)}));
      }
      SCOPED_TRACE(testing::Message() << seats << " seats, tick " << tick);
      if (tick % stride == 0) check(state, config);
    }
  }
}

}  // namespace agon::trek
