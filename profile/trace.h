#pragma once

#include <string>

#include "profile/profiled_table.h"

namespace agon {

// Plays a match and returns up to 2,000 of its ticks, those around `tick`, with their phases, in
// the JSON trace format that Perfetto reads.
std::string trace_text(ProfiledTable& table, std::int64_t match, int tick);

}  // namespace agon
