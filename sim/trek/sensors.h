#pragma once

#include "sim/trek/state.h"

namespace agon::trek {

// Works out what each side sees, once for all views. It follows every change of the state.
void survey(State& state, const Config& config);

}  // namespace agon::trek
