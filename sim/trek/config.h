#pragma once

#include <array>

#include "sim/core/seats.h"
#include "sim/trek/geometry.h"
#include "sim/trek/numbers.h"

namespace agon::trek {

struct Config {
  int max_ticks = 3000;
  int teams = 0;
  int sized_for = 0;
  bool start_empty = false;
  int ship_sensors = 10000;
  int planet_sensors = 3000;
  int cloak_sensors = 3000;
  int capture_ticks = 50;
  int respawn_ticks = 100;
  int kill_points = 100;
  int planet_points = 1;

  static constexpr void fields(auto&& field) {
    field("max_ticks", &Config::max_ticks,
          {.min = 1, .max = tick_limit, .about = "the length of a match"});
    field("teams", &Config::teams,
          {.min = 0, .max = 4, .about = "2 to 4 teams, or 0 for free-for-all"});
    field("sized_for", &Config::sized_for,
          {.min = 0,
           .max = max_ships,
           .about = "ships that the world and its planets are made for; 0 is one a seat"});
    field("start_empty", &Config::start_empty,
          {.about = "no ship takes part until it joins, as in live play"});
    field("ship_sensors", &Config::ship_sensors,
          {.min = 0, .max = max_world, .about = "how far a ship sees"});
    field("planet_sensors", &Config::planet_sensors,
          {.min = 0, .max = max_world, .about = "how far a planet sees for its owner"});
    field("cloak_sensors", &Config::cloak_sensors,
          {.min = 0, .max = max_world, .about = "how far either sees a cloaked ship's blur"});
    field("capture_ticks", &Config::capture_ticks,
          {.min = 1, .max = wait_limit, .about = "ticks in orbit that take a planet"});
    field("respawn_ticks", &Config::respawn_ticks,
          {.min = 1, .max = wait_limit, .about = "ticks from a ship's death to its return"});
    field("kill_points", &Config::kill_points,
          {.min = 0, .max = 10000, .about = "points for a kill"});
    field("planet_points", &Config::planet_points,
          {.min = 0, .max = 10000, .about = "points that a planet pays on each 10th tick"});
  }

  // Filled in by `prepare`.
  int seats = 0;
  int planets = 0;
  Torus world;
  // A side is a team, or one ship in free-for-all.
  std::array<std::uint8_t, max_ships> side_of{};
  std::array<Seats, max_ships> members{};  // by side

  // The ship itself is among them.
  [[nodiscard]] constexpr Seats allies_of(int ship) const { return members[side_of[ship]]; }
};

}  // namespace agon::trek
