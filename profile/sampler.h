#pragma once

#include <array>

#include "profile/profiled_table.h"

namespace agon {

using PhaseCounts = std::array<std::int64_t, phase_limit>;

// Plays while a timer notes which phase is running, and returns how often it saw each: once or
// more in all. A mark then costs a store, where reading a clock would outweigh the phases.
PhaseCounts sample_phases(ProfiledTable& table, Seconds time);

}  // namespace agon
