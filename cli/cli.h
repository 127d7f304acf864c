#pragma once

#include <span>

#include "cli/command.h"

namespace agon {

// The whole command line for these games. Returns the exit code.
int run_cli(int argc, char** argv, Games games);
int run_cli(int argc, char** argv, Games games, std::span<const CommandEntry> commands);

}  // namespace agon
