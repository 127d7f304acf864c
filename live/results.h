#pragma once

#include "live/live_game.h"
#include "runtime/json.h"

// How a live game stands, for people and for scripts. Free seats take no rank.
namespace agon::live {

// A table of seats, names, ranks, scores and the scene's notes.
std::string score_table(const LiveGame& game);

// The fields of `match --json`, and where the replay is.
Json result_json(const Replay& replay, const std::optional<Path>& file);

}  // namespace agon::live
