#pragma once

#include <span>

#include "sim/battlesnake/state.h"

// What a map adds to a turn, where `Config::map_acts` says that it adds anything. Only one match at
// a time is played this way, so the turn that the lanes share knows nothing of it.
namespace agon::battlesnake {

// What a map needs to know after a turn, but can only see before it.
struct MapNotes {
  std::uint32_t living = 0;
  std::array<Snake, max_snakes> snakes{};
  // The food points that each snake will block, if this move is its last.
  std::array<std::uint32_t, max_snakes> points{};
};

MapNotes begin_map_turn(State& state, const Config& config, std::span<const Move> moves);
void end_map_turn(State& state, const Config& config, const MapNotes& notes, Chance chance);

// The food points, a bit for each, that an eliminated snake with this last body blocks for good.
std::uint32_t points_blocked_by(const Config& config, std::span<const Cell> body);

}  // namespace agon::battlesnake
