#include "games/trek/bots/piloting.h"

namespace agon::trek {
namespace {

// The way that a ship covers while it slows to the speed of an orbit. The first step down may take
// twice as long as the others, if the ship has just been gaining speed.
constexpr int braking_distance(int speed) {
  constexpr int per_step = whole / speed_loss * distance_per_speed;
  int distance = speed * per_step;
  for (; speed > orbit_speed; --speed) distance += speed * per_step;
  return distance;
}

}  // namespace

const Planet* nearest_planet_to_take(const View& view) {
  return nearest(view, view.planets,
                 [&](const Planet& planet) { return planet.owner != my_side(view); });
}

const Planet* nearest_home(const View& view) {
  return nearest(view, view.planets,
                 [&](const Planet& planet) { return planet.owner == my_side(view); });
}

Action steer(const Ship& ship, int heading, int speed) {
  const int turn = std::abs(turn_between(ship.heading, heading));
  if (turn > 12) speed = std::min(speed, turn > 40 ? 4 : 6);
  return {.heading = static_cast<std::uint8_t>(heading),
          .speed = static_cast<std::uint8_t>(speed),
          .shields = true};
}

Action fly_to(const View& view, const Planet& planet, int cruise) {
  const Offset offset = offset_to(view, planet.position);
  int speed = cruise;
  while (speed > orbit_speed && offset.within(orbit_range - 300 + braking_distance(speed))) --speed;
  if (offset.within(orbit_range - 100)) speed = 0;
  return steer(*view.me, heading_of(offset), speed);
}

bool can_fire_phaser(const Ship& ship) {
  return ship.reload == 0 && ship.decloak == 0 && ship.fuel >= phaser_fuel;
}

bool can_launch_torpedo(const View& view) {
  return view.me->decloak == 0 && view.me->fuel >= torpedo_fuel &&
         std::ranges::count(view.torpedoes, view.seat, &Torpedo::owner) < torpedoes_per_ship;
}

}  // namespace agon::trek
