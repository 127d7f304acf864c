#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "replay/position.h"

// The files of the official Battlesnake engine.
namespace agon::battlesnake {

// What `battlesnake play --output` would have written for this match.
std::string official_log(const Replay& replay);

// From a request body, or from one turn of a log: its first unless `turn` is given. The living
// snakes get the seats, in the order in which they are listed. Throws bad input.
Position official_position(std::string_view text, std::optional<int> turn);

}  // namespace agon::battlesnake
