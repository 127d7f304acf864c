#pragma once

#include "sim/burger/config.h"
#include "sim/core/random.h"

namespace agon::burger {

struct Action {
  Way move = Way::none;
  bool pepper = false;
  bool resign = false;

  static constexpr void fields(auto&& field) {
    field("move", &Action::move);
    field("pepper", &Action::pepper);
    field("resign", &Action::resign);
  }
};

struct Walker {
  Point at;
  Way facing = Way::up;

  static constexpr void fields(auto&& field) {
    field("at", &Walker::at);
    field("facing", &Walker::facing);
  }
};

enum class EnemyKind : std::uint8_t { sausage, pickle, egg };
constexpr auto names_of(EnemyKind) { return name_list("sausage", "pickle", "egg"); }

enum class EnemyState : std::uint8_t { away, active, stunned, riding };
constexpr auto names_of(EnemyState) { return name_list("away", "active", "stunned", "riding"); }

// One that is away keeps the position at which it left.
struct Enemy : Walker {
  EnemyKind kind = EnemyKind::egg;
  EnemyState state = EnemyState::away;
  bool steered = false;
  bool crushed = false;       // why it is away, so that a viewer can show it dying
  Maybe<std::uint8_t> slice;  // the one that it rides
  std::int16_t timer = 0;     // ticks until it enters or wakes

  [[nodiscard]] constexpr bool on_foot() const {
    return state == EnemyState::active || state == EnemyState::stunned;
  }

  static constexpr void fields(auto&& field) {
    Walker::fields(field);
    field("kind", &Enemy::kind);
    field("state", &Enemy::state);
    field("steered", &Enemy::steered);
    field("crushed", &Enemy::crushed);
    field("slice", &Enemy::slice);
    field("timer", &Enemy::timer);
  }
};

enum class SliceState : std::uint8_t { resting, falling, served };
constexpr auto names_of(SliceState) { return name_list("resting", "falling", "served"); }

struct Slice {
  Point at;  // of the left segment
  SliceKind kind = SliceKind::top;
  std::uint8_t column = 0;
  SliceState state = SliceState::resting;
  std::uint8_t floors = 0;  // still to fall
  std::array<bool, segments> pressed{};

  [[nodiscard]] constexpr int pressed_count() const {
    return static_cast<int>(std::ranges::count(pressed, true));
  }
  [[nodiscard]] constexpr bool spans(int x) const {
    return x >= at.x - tile_px / 2 && x < at.x - tile_px / 2 + segments * tile_px;
  }
  [[nodiscard]] constexpr bool carries(Point point) const {
    return point.y == at.y && spans(point.x);
  }

  static constexpr void fields(auto&& field) {
    field("at", &Slice::at);
    field("kind", &Slice::kind);
    field("column", &Slice::column);
    field("state", &Slice::state);
    field("floors", &Slice::floors);
    field("pressed", &Slice::pressed);
  }
};

struct Cloud {
  Point at;
  std::int16_t timer = 0;

  static constexpr void fields(auto&& field) {
    field("at", &Cloud::at);
    field("timer", &Cloud::timer);
  }
};

struct Treat {
  Point at;
  std::int16_t timer = 0;
  std::int16_t points = 0;

  static constexpr void fields(auto&& field) {
    field("at", &Treat::at);
    field("timer", &Treat::timer);
    field("points", &Treat::points);
  }
};

// How a chef has done, in the order that ranks him.
struct Tally {
  std::int64_t score = 0;
  int served = 0;
  int lives_lost = 0;

  static constexpr void fields(auto&& field) {
    field("score", &Tally::score);
    field("served", &Tally::served);
    field("lives_lost", &Tally::lives_lost);
  }
};

// All that changes and that everyone may see.
struct Kitchen : Tally {
  int tick = 0;
  int level_number = 1;
  int ticks_left = 0;  // in this level
  int lives = 0;
  int peppers = 0;
  int treats_left = 0;
  int chef_seat = 0;
  Maybe<Tally> first_leg;
  Walker chef;
  Maybe<Cloud> cloud;
  Maybe<Treat> treat;
  FixedVector<Enemy, enemy_limit> enemies;
  FixedVector<Slice, slice_limit> slices;  // in the level's order

  static constexpr void fields(auto&& field) {
    Tally::fields(field);
    field("tick", &Kitchen::tick);
    field("level_number", &Kitchen::level_number);
    field("ticks_left", &Kitchen::ticks_left);
    field("lives", &Kitchen::lives);
    field("peppers", &Kitchen::peppers);
    field("treats_left", &Kitchen::treats_left);
    field("chef_seat", &Kitchen::chef_seat);
    field("first_leg", &Kitchen::first_leg);
    field("chef", &Kitchen::chef);
    field("cloud", &Kitchen::cloud);
    field("treat", &Kitchen::treat);
    field("enemies", &Kitchen::enemies);
    field("slices", &Kitchen::slices);
  }
};

struct View : Kitchen {
  Level level;

  static constexpr void fields(auto&& field) {
    Kitchen::fields(field);
    field("level", &View::level);
  }
};

// What no player may see.
struct Luck {
  Stream match;  // never drawn from: each level splits the other streams from it
  Stream treats;
  FixedVector<Stream, enemy_limit> enemies;
  int treat_wait = 0;

  static constexpr void fields(auto&& field) {
    field("match", &Luck::match);
    field("treats", &Luck::treats);
    field("enemies", &Luck::enemies);
    field("treat_wait", &Luck::treat_wait);
  }
};

struct Ending {
  bool over = false;
  std::array<bool, 2> resigned{};  // by seat

  static constexpr void fields(auto&& field) {
    field("over", &Ending::over);
    field("resigned", &Ending::resigned);
  }
};

// The level is left out, since it follows from the settings and the level number.
struct Snapshot : Kitchen, Ending {
  Luck luck;

  static constexpr void fields(auto&& field) {
    Kitchen::fields(field);
    Ending::fields(field);
    field("luck", &Snapshot::luck);
  }
};

// A game in play. Beside what a Snapshot has, it holds the level and an index of the slices.
struct State : View, Ending {
  Luck luck;

  // These follow from `slices`, and spare most ticks a look at them. index_slices() sets them.
  PerNode<std::uint8_t> resting_slice{};  // its index plus 1, or 0
  int falling = 0;
  int unserved = 0;
};

}  // namespace agon::burger
