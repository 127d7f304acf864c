#pragma once

#include <cstddef>

#include "sim/battlesnake/state.h"

namespace agon::battlesnake {

// Matches that stay in the lanes of a batch from turn to turn, for agents that are shown windows.
// The caller keeps each board, in `board_bytes` bytes with this alignment. A set of lanes has a bit
// for each. A lane whose match is over must be reset before it is looked at after another turn.
struct AgentBatch {
  static constexpr std::size_t alignment = 64;

  int lanes = 0;  // none if this CPU or these settings have no such batch
  std::size_t board_bytes = 0;

  void (*clear)(void* board, const Config& config) = nullptr;
  void (*reset)(void* board, const Config& config, int lane, Seed seed) = nullptr;
  // Takes a move for each seat of the first `count` lanes, and may read three bytes past those.
  // Returns the lanes in which a snake went out or the match is over.
  std::uint32_t (*step)(void* board, const Config& config, const char* moves, int count) = nullptr;

  // Writes a window and a mask for each living snake of these lanes, by lane and then seat. The
  // masks of a match that is over are left alone.
  void (*observe)(const void* board, const Config& config, std::uint32_t lanes,
                  std::uint8_t* windows, bool* masks) = nullptr;

  // Writes just enough of a state to tell who is in, whether it is over and how it stands.
  void (*store_standing)(const void* board, const Config& config, int lane, State& state) = nullptr;
  // Writes all of a state, which must have been reset with the lane's seed.
  void (*store)(const void* board, const Config& config, int lane, State& state) = nullptr;
};

// It needs a board with walls that is as wide as a window, and a map that `batch_engine` takes.
AgentBatch agent_batch(const Config& config);

}  // namespace agon::battlesnake
