#pragma once

#include "sim/trek/trek.h"

// What the built-in bots share. Integers only, so that they play alike on every machine.
namespace agon::trek {

inline Offset offset_to(const View& view, Point point) {
  return Torus{view.size}.offset(view.me->position, point);
}

inline int my_side(const View& view) { return view.players[view.seat].side; }

inline Offset velocity(const Contact& ship) {
  return Offset::towards(ship.heading, ship.speed * distance_per_speed);
}

// The nearest of the wanted planets or ships, or null.
template <class Things>
const typename Things::value_type* nearest(const View& view, const Things& things, auto wanted) {
  const typename Things::value_type* best = nullptr;
  std::int64_t least = 0;
  for (const auto& thing : things) {
    const std::int64_t squared = Torus{view.size}.gap(view.me->position, thing.position).squared();
    if ((best != nullptr && squared >= least) || !wanted(thing)) continue;
    best = &thing;
    least = squared;
  }
  return best;
}

inline const Contact* nearest_enemy(const View& view, int range) {
  if (view.enemies.empty()) return nullptr;
  return nearest(view, view.enemies, [&](const Contact& enemy) {
    return Torus{view.size}.gap(view.me->position, enemy.position).within(range);
  });
}

const Planet* nearest_planet_to_take(const View& view);
const Planet* nearest_home(const View& view);

// Flies along a heading, slowing down for a sharp turn. The shields are up.
Action steer(const Ship& ship, int heading, int speed);

// Flies to a planet, slows in time, and stops in orbit.
Action fly_to(const View& view, const Planet& planet, int cruise);

bool can_fire_phaser(const Ship& ship);
bool can_launch_torpedo(const View& view);

}  // namespace agon::trek
