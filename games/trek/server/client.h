#pragma once

#include <vector>

#include "games/trek/server/link.h"
#include "games/trek/server/server_config.h"

// What a client of the master can ask of it.
namespace agon::shared_trek {

struct Admission {
  Link link;
  Welcome welcome;
  bool started_master = false;
};

// Nothing if no master listens.
std::optional<Link> call_master(const PrivateFolder& run);

// If nobody answers, runs `master_command`, which must close its standard error once it is ready.
// Throws an Error if the game is full or no master can be had.
Admission join_game(const ServerConfig& config, std::string_view name,
                    const std::vector<std::string>& master_command);

// Returns once the master has saved its game and gone; false if there was none.
bool stop_master(const ServerConfig& config);

// Removes what a killed master left, and returns the paths. Empty if a master holds the lock.
std::optional<std::vector<Path>> clean_up(const ServerConfig& config);

}  // namespace agon::shared_trek
