#pragma once

#include <span>
#include <string>

#include "bots/entrant.h"

namespace agon::report {

// The text with "~" for each home folder and "." for the folder of each bot, since paths tell who
// made a run and where.
std::string without_folders(std::string text, std::span<const Entrant> bots);

}  // namespace agon::report
