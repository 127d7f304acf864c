#pragma once

#include <gtest/gtest.h>

#include <string>

#include "sim/burger/burger.h"

namespace agon::burger {

// One burger, of which top and meat lie on neighbouring stops, with seven stops in all.
inline const std::string test_level = R"(burger-level 1
name Test Kitchen
grid
.......................
+=====+===============+
H.....H...............H
+=====+...............H
H.....H...............H
+=====+...............H
H.....H...............H
+=====+...............H
H.....H...............H
+=====+...............H
H.....H...............H
+=====+...............H
H.....H...............H
+=====+=======+=======+
..............H........
.____.........H........
chef 10 13
treat 18 13
door 22 1
door 8 13
door 0 1
slice top 1 1
slice meat 1 3
slice bottom 1 13
)";

constexpr Point tile(int x, int y) { return point_of(cell_at(x, y)); }

// A match on the test level, whose state a test arranges by hand.
class Match : public State {
 public:
  Config config;

  explicit Match(int seats = 1, Config settings = {}, Seed seed = 1) : config(settings) {
    config.level_file = std::string_view(test_level);
    EXPECT_EQ(Burger::prepare(config, seats).text(), "");
    Burger::reset(*this, config, seed);
  }

  // Keeps enemies and treats from appearing unless the test brings them.
  static Match quiet(int seats = 1, Seed seed = 1) {
    Match match(seats, {}, seed);
    for (Enemy& enemy : match.enemies) enemy.timer = 10'000;
    match.treats_left = 0;
    return match;
  }

  void step(Action first = {}, Action second = {}) {
    const std::array actions{first, second};
    NoProbe probe;
    Burger::step(*this, config, actions, probe);
  }
  void run(int ticks, Action first = {}) {
    for (int i = 0; i < ticks; ++i) step(first);
  }

  Enemy& place(int slot, Point at, Way facing) {
    Enemy& enemy = enemies[slot];
    static_cast<Walker&>(enemy) = {at, facing};
    enemy.state = EnemyState::active;
    enemy.timer = 0;
    return enemy;
  }
  Enemy& place_stunned(int slot, Point at) {
    Enemy& enemy = place(slot, at, at.y % tile_px == 0 ? Way::right : Way::up);
    enemy.state = EnemyState::stunned;
    enemy.timer = 1000;
    return enemy;
  }

  // Has the chef press the last segment of a slice, which takes one tick.
  void drop(int index) {
    slices[index].pressed = {true, true, true, false};
    chef = {moved(slices[index].at, Way::right, 3 * tile_px), Way::right};
    step();
    chef = {point_of(level.chef)};
  }
  void settle() {
    while (falling > 0) step();
  }

  // The next step serves the last slice.
  void nearly_clear() {
    for (Slice& slice : slices) {
      slice.state = SliceState::served;
      slice.at.y = tile(0, 15).y;
    }
    slices[0].state = SliceState::falling;
    slices[0].floors = 1;
    slices[0].at.y -= fall_speed;
    index_slices(*this);
  }

  void catch_chef() {
    place(1, chef.at, chef.facing);
    step();
  }

  [[nodiscard]] int row_of(int index) const { return slices[index].at.y / tile_px; }
  [[nodiscard]] Outcome outcome(int seat) const { return Burger::outcome(*this, config, seat); }
};

}  // namespace agon::burger
