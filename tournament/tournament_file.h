#pragma once

#include "tournament/choices.h"

namespace agon {

// Reads a TOML file. Paths in it are relative to the file, and an unknown key is an error.
Choices read_tournament_file(const Path& path);

}  // namespace agon
