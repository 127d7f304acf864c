#pragma once

#include <span>

#include "sim/battlesnake/config.h"
#include "sim/core/random.h"

namespace agon::battlesnake {

inline constexpr int start_length = 3;

// All that a seed decides about state 0.
struct Opening {
  Stream luck;
  FixedVector<Cell, max_snakes> heads;
  FixedVector<Cell, max_snakes + 1> food;
  std::span<const Cell> hazards;  // a part of the Config's
};

// Fills in `start_places`, or refuses a board that has no start for this many snakes.
Problem plan_openings(Config& config);

void draw_opening(const Config& config, Seed seed, Opening& opening);

}  // namespace agon::battlesnake
