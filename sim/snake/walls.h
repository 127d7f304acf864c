#pragma once

#include "sim/snake/state.h"

namespace agon::snake {

constexpr void for_each_wall_cell(const Torus& torus, const Wall& wall, auto visit) {
  for (int along = 0; along < wall.length; ++along) {
    visit(torus.wrapped(wall.start.x + along * wall.step.x, wall.start.y + along * wall.step.y));
  }
}

// The wall replaces any fruit and remains. It must not cover a snake.
void build_wall(State& state, const Torus& torus, const Wall& wall);

// Cells that another wall covers too stay wall.
void remove_wall(State& state, const Torus& torus, int number);

[[nodiscard]] bool has_wall(const State& state, int number);

// Builds the walls that a match starts with, on an empty board.
void lay_out_walls(State& state, const Config& config, Stream stream);

}  // namespace agon::snake
