#pragma once

#include <cstddef>
#include <cstring>
#include <vector>

#include "games/battlesnake/bots/expert/evaluator.h"
#include "sim/battlesnake/battlesnake.h"

namespace agon::battlesnake::expert {

using Turn = std::array<Move, max_snakes>;  // a move for each seat

// The positions from a root to the one that a search has reached, each with a key for tables. They
// are played by the game's own rules, without chance.
class Line {
 public:
  explicit Line(const Config& config)
      : config_(config),
        bytes_in_play_(config.map_acts ? sizeof(View) : offsetof(View, cells) + config.grid_size),
        steps_(max_plies + 1) {}

  void start(const View& root) {
    Step& step = steps_[0];
    step.state = State{root};
    step.board_key = 0;
    for (int spot = 0; spot < config_.grid_size; ++spot) {
      const int hazards = single::hazards_at(root, spot);
      if (single::food_at(root, spot)) step.board_key ^= key_of(spot, food_mark);
      if (hazards > 0) step.board_key ^= key_of(spot, food_mark + hazards);
    }
    for (const int seat : Seats{root.living}) {
      single::walk_body(root, config_, seat, [&](int spot) {
        step.board_key ^= key_of(spot, single::trail_at(root, spot));
      });
    }
  }

  // Plays a turn from the position at `ply`, and gives the one after it.
  const State& play(int ply, const Turn& turn) {
    const State& from = steps_[ply].state;
    State& to = steps_[ply + 1].state;
    std::memcpy(static_cast<void*>(&to), &from, bytes_in_play_);
    Battlesnake::step_without_chance(to, config_, turn);

    std::uint64_t key = steps_[ply].board_key;
    for (const int seat : Seats{to.living}) {
      const Snake& before = from.snakes[seat];
      const Snake& after = to.snakes[seat];
      key ^= key_of(before.head, static_cast<int>(turn[seat]));
      if (after.tail != before.tail)
        key ^= key_of(before.tail, single::trail_at(from, before.tail));
      if (single::food_at(from, after.head)) key ^= key_of(after.head, food_mark);
    }
    steps_[ply + 1].board_key = key;
    return to;
  }

  [[nodiscard]] const State& at(int ply) const { return steps_[ply].state; }

  [[nodiscard]] std::uint64_t key(int ply) const {
    const Step& step = steps_[ply];
    std::uint64_t key = step.board_key + step.state.living;
    for (const int seat : Seats{step.state.living}) {
      key = mix(key ^ std::bit_cast<std::uint64_t>(step.state.snakes[seat]));
    }
    return key;
  }

 private:
  // What a cell holds: 0 to 3 are a segment's moves, and a stack of hazards adds to this.
  static constexpr int food_mark = 4;

  struct alignas(64) Step {
    State state;
    std::uint64_t board_key = 0;
  };

  static std::uint64_t key_of(int spot, int mark) { return mix(spot * 32 + mark); }

  const Config& config_;
  std::size_t bytes_in_play_;  // the rest of a State is the same in all, or never read
  std::vector<Step> steps_;
};

// The moves that hit no wall, body or deadly hazard, or one move if all do.
inline FixedVector<Move, 4> open_moves(const View& view, const Config& config, int seat) {
  const int blocked = single::blocked_moves(view, config, view.snakes[seat].head);
  FixedVector<Move, 4> moves;
  for (const Move move : all_moves) {
    moves.items[moves.count] = move;
    moves.count += (blocked & move_bits[static_cast<int>(move)]) == 0 ? 1 : 0;
  }
  moves.count = std::max(moves.count, 1);
  return moves;
}

}  // namespace agon::battlesnake::expert
