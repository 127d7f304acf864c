#pragma once

#include "sim/trek/inputs.h"
#include "sim/trek/view.h"

// In live trek, a ship's orders stand until they are changed.
namespace agon::live {

// What is left of them after a tick: a weapon is used once.
inline trek::Action standing_orders(trek::Action orders) {
  orders.weapon = trek::Weapon::hold;
  orders.aim = 0;
  return orders;
}

// A new ship keeps the heading that it was given.
inline trek::Action first_orders(const trek::Ship& ship) {
  return {.heading = ship.heading, .shields = true};
}

}  // namespace agon::live
