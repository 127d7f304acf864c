#pragma once

#include <string>

namespace agon {

// How the user started this program, for commands that they can paste: "agon", or "./run", which
// says so in AGON_COMMAND.
std::string program_name();

}  // namespace agon
