#pragma once

#include <vector>

#include "games/trek/server/link.h"
#include "games/trek/server/places.h"

// What commands do from outside the master.
namespace agon::galaxy {

struct Admission {
  Link link;
  Welcome welcome;
  bool started_master = false;
};

// If nobody answers, runs `master_command`, which must close its standard error once it is ready.
// Throws an Error if the game is full or no master can be had.
Admission join_game(const Places& places, std::string_view name,
                    const std::vector<std::string>& master_command);

// Returns once the master has saved its game and gone; false if there was none.
bool stop_master(const Places& places);

// Removes what a killed master left, and returns the paths. Empty if a master holds the lock.
std::optional<std::vector<Path>> clean_up(const Places& places);

}  // namespace agon::galaxy
