#pragma once

#include <vector>

#include "live/hooks.h"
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

// Turns one person's keys into trek's actions. Heading, speed and flags last until they are
// changed.
class TrekHelm {
 public:
  // Layout 1 shares no key with layout 0, for a second person at the keyboard.
  static constexpr int layouts = 2;
  explicit TrekHelm(int layout = 0) : layout_(layout) {}

  // `view` is the latest that the ship has had. Returns false if the key is not one of the helm's.
  bool press(viewer::Key pressed, const trek::View& view);

  // For the next tick. A weapon is fired once. Call it on every tick, also while the ship is dead.
  trek::Action take_action(const trek::View& view);
  // The same without using up the weapon: for readouts, and for sending as soon as a key is
  // pressed.
  [[nodiscard]] const trek::Action& orders() const { return orders_; }

  [[nodiscard]] std::vector<KeyHint> bindings() const;

 private:
  void follow_ship(const trek::View& view);

  int layout_;
  int life_ = -1;  // deaths before the ship that the orders are for
  trek::Action orders_;
};

}  // namespace agon::live
