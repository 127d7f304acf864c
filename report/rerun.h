#pragma once

#include <string>
#include <vector>

#include "tournament/standings.h"

namespace agon::report {

// How to play a run again.
struct Rerun {
  struct File {
    std::string name;
    std::string text;
  };

  std::string command;
  std::vector<File> files;  // of the settings that the command reads from files
  bool seed_withheld = false;
};

Rerun rerun_of(const Definition& definition, const Standings& standings, bool show_private);

}  // namespace agon::report
