#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "replay/official_files.h"

// The files of the official Battlesnake engine and of the hosted service.
namespace agon::battlesnake {

// What `battlesnake play --output` would have written for this match.
std::string official_log(const Replay& replay);

// One turn of a file of requests or frames: its first unless `turn` is given. The living snakes get
// the seats, in the order in which they are listed. Throws bad input.
Position official_position(std::string_view text, std::optional<int> turn, const Path& path = {});

// All its turns, with the food and hazards that they had. Throws bad input.
OfficialReplay official_replay(const Game& game, std::string_view text, const Path& path);

}  // namespace agon::battlesnake
