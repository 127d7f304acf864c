#pragma once

#include "games/burger/bots/routes.h"

namespace agon::burger {

// Time from now in twelfths of a tick, in which a px takes a whole number at every speed.
using Time = int;
inline constexpr Time tick_time = 12;
inline constexpr Time never = 0x7fff;
constexpr Time walking_time(int px, int speed = steered_speed) { return px * tick_time / speed; }

constexpr int speed_of(const Enemy& enemy) { return enemy.steered ? steered_speed : enemy_speed; }

// When the enemies could be at each node, if each took every way open to it at once.
class Danger {
 public:
  // It looks only far enough to keep the chef safe until `horizon`; later arrivals count as never.
  Danger(const View& view, Time horizon, bool ignore_egg);

  [[nodiscard]] Time arrival(Node node) const { return arrival_[node]; }

  // The last moment at which the chef may be on a node, and may leave it in a given way.
  [[nodiscard]] Time last_on(Node node) const { return arrival_[node] - clearance; }
  [[nodiscard]] Time last_to_leave(Node node, Way way) const {
    return last_on(node) - (way == heading_[node] ? 0 : corner_clearance);
  }

  // For each node, the last moment on it from which the chef can still stay free until `horizon`.
  [[nodiscard]] PerNode<std::int16_t> deadlines(const Nodes& nodes, Time horizon) const;

 private:
  static constexpr Time clearance = walking_time(touch_reach, enemy_speed);
  // Round a corner the gap is shared between two axes, so the chef needs a longer lead.
  static constexpr Time corner_clearance = walking_time(touch_reach);

  void add_walker(const Enemy& enemy);
  void add_doors(const View& view, const Enemy& enemy);
  void spread(Node start, Way heading, Time time, const Enemy& enemy);

  const Level& level_;
  Time sight_;
  PerNode<std::int16_t> arrival_;
  PerNode<Way> heading_{};  // of the first to arrive
};

}  // namespace agon::burger
