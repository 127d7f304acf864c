#pragma once

#include "sim/burger/level.h"

namespace agon::burger {

inline constexpr int enemy_limit = 12;
inline constexpr int stock_limit = 99;  // of lives, and of peppers

// In px a tick.
inline constexpr int steered_speed = 4;
inline constexpr int enemy_speed = 3;
inline constexpr int fall_speed = 8;

// In px.
inline constexpr int turn_reach = 8;
inline constexpr int press_reach = 12;
inline constexpr int touch_reach = 23;
inline constexpr int cloud_reach = 28;
inline constexpr int door_clearance = 128;

// In ticks.
inline constexpr int cloud_ticks = 12;
inline constexpr int treat_ticks = 100;
inline constexpr int recovery_ticks = 60;  // the least that a stun, a ride or a crush costs

struct Config {
  int level = 0;
  FixedString<8192> level_file;
  int lives = 3;
  int peppers = 5;
  int enemies = 6;
  int versus_peppers = 2;
  int versus_enemies = 4;
  int treats = 3;
  int level_ticks = 3000;
  int max_ticks = 12000;

  bool versus = false;
  std::array<Level, level_count> levels;

  // Levels are numbered from 1, and go on counting when the six come round again.
  [[nodiscard]] const Level& level_numbered(int number) const {
    return levels[(number - 1) % level_count];
  }

  [[nodiscard]] int enemies_in_level(int number) const {
    if (versus) return versus_enemies;
    return std::min(enemies + 3 * ((number - 1) / level_count), enemy_limit);
  }

  // Both legs get the same time, also when max_ticks cuts them short.
  [[nodiscard]] int ticks_for_level() const {
    return versus ? std::clamp(max_ticks / 2, 1, level_ticks) : level_ticks;
  }

  static constexpr void fields(auto&& field) {
    field("level", &Config::level,
          {0, level_count, "the level to start on; 0 is level 1 in solo, and by seed in versus"});
    field("level_file", &Config::level_file,
          {.about = "a level of your own, played in place of all six", .from_file = true});
    field("lives", &Config::lives, {1, stock_limit, "the chef's lives at the start"});
    field("peppers", &Config::peppers, {0, stock_limit, "peppers at the start of a solo run"});
    field("enemies", &Config::enemies, {0, enemy_limit, "enemies in solo, in levels 1 to 6"});
    field("versus_peppers", &Config::versus_peppers,
          {0, stock_limit, "peppers at the start of a versus leg"});
    field("versus_enemies", &Config::versus_enemies,
          {1, enemy_limit, "enemies in versus, counting the steered egg"});
    field("treats", &Config::treats, {0, 99, "the most treats in one level"});
    field("level_ticks", &Config::level_ticks, {1, 100'000, "ticks to clear a level in"});
    field("max_ticks", &Config::max_ticks, {1, 1'000'000, "ticks after which the match ends"});
  }
};

}  // namespace agon::burger
