#pragma once

#include "sim/battlesnake/state.h"

namespace agon::battlesnake {

// The true number of hazards on each spot, of which a cell's byte shows no more than 15.
using Depths = std::array<std::int16_t, grid_bytes>;

inline constexpr int max_snail_depth = max_hazard_depth + 255;
inline constexpr int max_hazards = max_cells * max_hazard_depth;

Depths depths_of(const View& view, const Config& config);

// Replaces all hazards. Those that pass a limit of the storage are left out, and it returns false.
bool set_depths(View& view, const Config& config, const Depths& depths);

// The stack of hazards that a snake in snail_mode will leave on the cell of its tail.
constexpr int snail_trail(const Snake& snake) { return snake.stacked == 0 ? snake.length : 0; }

// Makes the map's hazards those of the state that a turn has just reached, in all maps that change
// them but snail_mode. `luck` is that turn's own.
void change_hazards(State& state, const Config& config, Stream& luck, Chance chance);

}  // namespace agon::battlesnake
