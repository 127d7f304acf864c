#pragma once

#include "live/live_game.h"

// The keys of a live game, in words.
namespace agon::live {

// For the status bar, two blanks apart and the most needed first.
std::string key_hints(const LiveGame& game);
// For the panel: each person's keys and then readouts.
std::string people_notes(const LiveGame& game);
std::vector<viewer::Gauge> people_gauges(const LiveGame& game);
std::string key_page(const LiveGame& game);

}  // namespace agon::live
