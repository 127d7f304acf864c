#pragma once

#include "sim/trek/geometry.h"
#include "sim/trek/numbers.h"

// What snapshots and views are made of.
namespace agon::trek {

inline constexpr FieldNote ship_number{.min = 0, .max = max_ships - 1};
inline constexpr FieldNote tally{.min = 0, .max = tally_limit};

// Aligned, since views copy it 16 bytes at a time and a store that straddles two pages is slow.
struct alignas(16) Ship {
  Point position;
  std::int32_t shield = full_shield;
  std::int32_t hull = full_hull;
  std::int32_t fuel = full_fuel;
  std::uint8_t number = 0;
  std::uint8_t heading = 0;
  std::uint8_t speed = 0;
  bool shields = true;
  bool cloak = false;
  bool repair = false;
  std::uint8_t reload = 0;   // ticks until the phaser is ready
  std::uint8_t decloak = 0;  // ticks until the cloak lets it fire
  std::int16_t capture = 0;
  std::int16_t turn_counter = 0;
  std::int16_t speed_counter = 0;
  // Where enemies see it while it is cloaked, from where it is.
  std::int16_t blur_x = 0;
  std::int16_t blur_y = 0;

  static constexpr void fields(auto&& field) {
    field("number", &Ship::number, ship_number);
    field("position", &Ship::position);
    field("heading", &Ship::heading);
    field("speed", &Ship::speed, {.min = 0, .max = top_speed});
    field("shields", &Ship::shields);
    field("shield", &Ship::shield, {.min = 0, .max = full_shield});
    field("hull", &Ship::hull, {.min = 1, .max = full_hull});
    field("fuel", &Ship::fuel, {.min = 0, .max = full_fuel});
    field("cloak", &Ship::cloak);
    field("repair", &Ship::repair);
    field("reload", &Ship::reload, {.min = 0, .max = phaser_reload});
    field("decloak", &Ship::decloak, {.min = 0, .max = decloak_ticks});
    field("capture", &Ship::capture, {.min = 0, .max = wait_limit});
    field("turn_counter", &Ship::turn_counter, {.min = 0, .max = whole - 1});
    field("speed_counter", &Ship::speed_counter, {.min = 1 - whole, .max = whole - 1});
    field("blur_x", &Ship::blur_x, {.min = -blur_radius, .max = blur_radius});
    field("blur_y", &Ship::blur_y, {.min = -blur_radius, .max = blur_radius});
  }
};

struct Torpedo {
  Point position;
  std::uint8_t heading = 0;
  std::uint8_t owner = 0;
  std::uint8_t age = 0;

  static constexpr void fields(auto&& field) {
    field("position", &Torpedo::position);
    field("heading", &Torpedo::heading);
    field("owner", &Torpedo::owner, ship_number);
    field("age", &Torpedo::age, {.min = 0, .max = torpedo_life - 1});
  }
};
inline constexpr int max_torpedoes = max_ships * torpedoes_per_ship;

inline constexpr int neutral = -1;

struct Planet {
  Point position;
  std::int32_t owner = neutral;  // a side

  static constexpr void fields(auto&& field) {
    field("position", &Planet::position);
    field("owner", &Planet::owner, {.min = neutral, .max = max_ships - 1});
  }
};
using Planets = FixedVector<Planet, max_planets>;

// What everyone knows of a seat.
struct Player {
  std::uint8_t side = 0;
  bool present = false;
  bool alive = false;
  std::int32_t score = 0;  // its side's
  std::int32_t kills = 0;
  std::int32_t deaths = 0;

  static constexpr void fields(auto&& field) {
    field("side", &Player::side, ship_number);
    field("present", &Player::present);
    field("alive", &Player::alive);
    field("score", &Player::score, tally);
    field("kills", &Player::kills, tally);
    field("deaths", &Player::deaths, tally);
  }
};
using Players = FixedVector<Player, max_ships>;

// A phaser shot, for viewers. It ends at the ship that it hit, unless that was cloaked.
struct Beam {
  Point position;
  std::int16_t length = phaser_range;
  std::uint8_t heading = 0;
  std::uint8_t owner = 0;
  std::uint8_t age = 0;

  [[nodiscard]] constexpr Offset span() const { return Offset::towards(heading, length); }

  static constexpr void fields(auto&& field) {
    field("position", &Beam::position);
    field("heading", &Beam::heading);
    field("length", &Beam::length, {.min = 0, .max = phaser_range});
    field("owner", &Beam::owner, ship_number);
    field("age", &Beam::age, {.min = 0, .max = beam_ticks - 1});
  }
};
using Beams = FixedVector<Beam, max_ships>;

enum class ExplosionKind : std::uint8_t { torpedo, ship, self_destruct };
constexpr auto names_of(ExplosionKind) { return name_list("torpedo", "ship", "self-destruct"); }

// For viewers: it does no damage.
struct Explosion {
  Point position;
  ExplosionKind kind = ExplosionKind::torpedo;
  std::uint8_t owner = 0;
  std::uint8_t age = 0;

  static constexpr void fields(auto&& field) {
    field("position", &Explosion::position);
    field("kind", &Explosion::kind);
    field("owner", &Explosion::owner, ship_number);
    field("age", &Explosion::age, {.min = 0, .max = explosion_ticks - 1});
  }
};
using Explosions = FixedVector<Explosion, max_explosions>;

// A ship that was destroyed on the last tick, and blasts on the next.
struct Wreck {
  Point position;
  std::uint8_t owner = 0;

  static constexpr void fields(auto&& field) {
    field("position", &Wreck::position);
    field("owner", &Wreck::owner, ship_number);
  }
};
using Wrecks = FixedVector<Wreck, max_ships>;

}  // namespace agon::trek
