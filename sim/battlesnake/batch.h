#pragma once

#include <span>

#include "sim/battlesnake/state.h"

// Many matches of one Config at once. Results never depend on the engine or its lane count.
namespace agon::battlesnake {

// Random matches, played on from one position, in which one seat's first move is given.
struct Rollouts {
  int seat = 0;
  Move first_move = Move::up;
  int count = 0;
  int depth = 0;  // turns; a rollout also ends with its match, or when the seat is out
  Stream luck;
};

// Sums over the rollouts.
struct Tally {
  int turns = 0;       // that it survived, counting the full depth if it came through
  int rivals_out = 0;  // other snakes that went out

  bool operator==(const Tally&) const = default;
};

struct BatchEngine {
  std::string_view name;  // of the instruction set
  int lanes = 1;

  // Steps each state through its own equal share of `moves`, listed turn by turn and seat by seat,
  // until they run out or a turn leaves its match over.
  void (*step)(std::span<State> states, const Config& config, std::span<const Move> moves,
               Chance chance) = nullptr;

  // Plays matches between random snakes, from the seeds that `seeds` gives. Returns their turns.
  std::int64_t (*play_randomly)(const Config& config, Stream seeds, std::int64_t matches) = nullptr;

  Tally (*roll_out)(const View& view, const Config& config, const Rollouts& rollouts) = nullptr;
};

// One lane, on any board and CPU.
BatchEngine single_engine();

// The widest vectors of this CPU. It is the single engine for a board of over `max_batch_cells`,
// and for a map with food or hazards of its own kind.
BatchEngine batch_engine(const Config& config);

}  // namespace agon::battlesnake
