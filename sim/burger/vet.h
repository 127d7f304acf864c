#pragma once

#include "sim/burger/state.h"

namespace agon::burger {

// Refuses a snapshot from outside that the rules could not safely play on from.
Problem vet(const Snapshot& snapshot, const Config& config);

}  // namespace agon::burger
