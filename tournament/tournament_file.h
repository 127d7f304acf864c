#pragma once

#include "tournament/choices.h"

namespace agon {

// Reads a TOML file. Paths in it are relative to the file, and an unknown key is an error.
Choices read_tournament_file(const Path& path);

// What `flags` ask for. If their GAME is a tournament file, they are laid over its choices.
Choices with_any_file(const Choices& flags, Games games);

}  // namespace agon
