#pragma once

#include "sim/snake/state.h"

// The two steps of a tick that involve chance.
namespace agon::snake {

// A snake enters at least this far from every head, if it can.
inline constexpr int entry_distance = 5;

// Puts waiting snakes on the board, in a random order. One that finds no room stays due.
void enter_snakes(State& state, const Config& config, Seats due);

// Adds fruit until there is enough or no cell is empty.
void add_fruit(State& state, const Config& config);

}  // namespace agon::snake
