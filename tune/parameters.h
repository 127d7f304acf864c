#pragma once

#include "runtime/files.h"
#include "tournament/tuning.h"

namespace agon {

// From NAME=START,MIN,MAX, or from a line for Fishtest or OpenBench, whose step sizes are ignored.
Parameter parse_parameter(std::string_view line);

// One to a line. Blank lines are skipped, and so is all from a # on.
std::vector<Parameter> read_parameters(const Path& path);

}  // namespace agon
