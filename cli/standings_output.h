#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/error.h"
#include "runtime/files.h"
#include "runtime/game.h"

namespace agon {

struct StandingsView {
  bool json = false;
  bool head_to_head = false;       // however many bots there are
  std::optional<std::string> bot;  // one to show against each of the others
  std::vector<std::string> where;  // conditions on the data of the matches that count
};

// Ends with the verdict if the run is a sequential test, and then the exit code is the test's.
ExitCode print_standings(const Path& run, Games games, const StandingsView& view);

}  // namespace agon
