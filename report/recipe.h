#pragma once

#include <string>
#include <vector>

#include "report/redactor.h"
#include "tournament/standings.h"

namespace agon::report {

// How to play a run again.
struct Recipe {
  struct File {
    std::string name;
    std::string text;
  };

  std::string command;
  std::vector<File> files;  // of the settings that the command reads from files
  bool seed_withheld = false;
};

Recipe recipe_of(const Definition& definition, const Standings& standings, const Redactor& redact);

}  // namespace agon::report
