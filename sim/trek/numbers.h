#pragma once

// The numbers that no setting changes. Those of the ship are the cruiser's in Netrek.
namespace agon::trek {

inline constexpr int max_ships = 29;
inline constexpr int spare_planets = 3;  // beyond one a ship
inline constexpr int max_planets = max_ships + spare_planets;
inline constexpr int world_base = 30000;
inline constexpr int world_per_ship = 2000;
inline constexpr int max_world = world_base + world_per_ship * max_ships;
inline constexpr int tick_limit = 1'000'000;
inline constexpr int wait_limit = 10000;  // of a capture or a respawn
// Scores and other running totals stop here.
inline constexpr int tally_limit = 1'000'000'000;

// Shield, hull, and the counters for turning and speed, are in thousandths.
inline constexpr int whole = 1000;
inline constexpr int full_shield = 100 * whole;
inline constexpr int full_hull = 100 * whole;
inline constexpr int shield_repair = 220;
inline constexpr int hull_repair = 110;

inline constexpr int top_speed = 9;
inline constexpr int distance_per_speed = 20;
inline constexpr int speed_gain = 150;
inline constexpr int speed_loss = 200;
constexpr int turn_rate(int speed) { return 170000 >> speed; }

inline constexpr int full_fuel = 10000;
inline constexpr int low_fuel = 100;
inline constexpr int low_fuel_speed = 3;
inline constexpr int fuel_gain = 24;
inline constexpr int fuel_gain_in_orbit = 96;
inline constexpr int fuel_per_speed = 4;
inline constexpr int shields_fuel = 3;
inline constexpr int cloak_fuel = 26;

inline constexpr int decloak_ticks = 10;
inline constexpr int blur_radius = 1000;
inline constexpr int blur_period = 10;

inline constexpr int phaser_fuel = 700;
inline constexpr int phaser_reload = 10;
inline constexpr int phaser_range = 6000;
inline constexpr int phaser_half_width = 390;
constexpr int phaser_damage(int distance) { return (phaser_range - distance) / 60; }

inline constexpr int torpedo_fuel = 280;
inline constexpr int torpedoes_per_ship = 8;
inline constexpr int torpedo_speed = 240;
inline constexpr int torpedo_trigger = 350;
inline constexpr int torpedo_life = 50;
inline constexpr int detonate_fuel = 100;
inline constexpr int detonate_range = 1700;

// Full damage up to the trigger range, falling evenly to none at `range`.
struct Blast {
  int damage;
  int range;
};
inline constexpr Blast torpedo_blast{40, 2000};
inline constexpr Blast ship_blast{100, 3000};

inline constexpr int planet_spacing = 6000;
inline constexpr int orbit_range = 900;
inline constexpr int orbit_speed = 2;
inline constexpr int guns_range = 1500;
inline constexpr int guns_damage = 2;
inline constexpr int guns_period = 5;
inline constexpr int contest_range = 3000;
inline constexpr int pay_period = 10;

// How long each stays in the state, for viewers to draw.
inline constexpr int beam_ticks = 3;
inline constexpr int explosion_ticks = 6;
inline constexpr int max_explosions = 128;

}  // namespace agon::trek
