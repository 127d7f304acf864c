#pragma once

#include "sim/battlesnake/config.h"

namespace agon::battlesnake {

// Whether the settings' map is made for their board and this many snakes.
bool map_fits(const Settings& settings, int seats);

// Fills in what follows from the map, or refuses settings with which it cannot be played.
Problem plan_map(Config& config);

}  // namespace agon::battlesnake
