#pragma once

#include <compare>

#include "runtime/simulation.h"

// A seat's opponents are the seats of other teams.
namespace agon {

inline bool has_opponents(const Simulation& rules) {
  for (int seat = 1; seat < rules.seats(); ++seat) {
    if (rules.team(seat) != rules.team(0)) return true;
  }
  return false;
}

// A seat's result from -1 to 1: the opponents that it is ahead of, less those that it is behind, as
// a share of them all. `order(other)` compares the seat with another, as <=> does.
float lead_over_opponents(const Simulation& rules, int seat, auto order) {
  int lead = 0;
  int opponents = 0;
  const int team = rules.team(seat);
  for (int other = 0; other < rules.seats(); ++other) {
    if (rules.team(other) == team) continue;
    const auto compared = order(other);
    lead += static_cast<int>(std::is_gt(compared)) - static_cast<int>(std::is_lt(compared));
    ++opponents;
  }
  return opponents == 0 ? 0 : static_cast<float>(lead) / static_cast<float>(opponents);
}

}  // namespace agon
