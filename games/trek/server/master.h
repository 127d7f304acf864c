#pragma once

#include <functional>

#include "games/trek/server/server_config.h"
#include "tournament/choices.h"

namespace agon::shared_trek {

// What the player who starts a master decides, for all of its games.
struct GameOptions {
  Choices choices;     // bots, settings, limits and the seed
  int extra_bots = 0;  // from the ladder, strongest first
  int tick_ms = 100;
  int linger_s = 10;  // from the last player's leaving to the master's exit
};

// The bots and settings, checked. Throws bad input with the cause and the fix.
Definition define_games(const GameOptions& options, Games games);

// Runs games until it is stopped or left alone. Returns false at once if another process holds the
// lock. Everything that can refuse to start does so before `on_ready` is called.
bool run_master(const ServerConfig& config, const GameOptions& options, Games games,
                const std::function<void()>& on_ready);

}  // namespace agon::shared_trek
