#pragma once

#include "sim/trek/state.h"

namespace agon::trek {

// The sides that see a beam or explosion of a ship's at a point. Its own side always does.
Seats audience(const State& state, const Config& config, Point point, int owner);

// Works out what each side sees, once for all views. It follows every change of the state.
void update_sight(State& state, const Config& config);

}  // namespace agon::trek
