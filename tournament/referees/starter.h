#pragma once

#include <string>
#include <vector>

#include "runtime/files.h"

namespace agon::referees {

struct StarterGame {
  std::vector<Path> files;
  std::string game;  // as commands take them
  std::string bot;
};

// Writes the files of starter/LANGUAGE/. Throws bad input, and writes nothing, if any exists.
StarterGame write_starter_game(std::string_view language, const Path& folder);

}  // namespace agon::referees
