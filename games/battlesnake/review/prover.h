#pragma once

#include <optional>
#include <vector>

#include "games/battlesnake/bots/expert/line.h"

namespace agon::battlesnake::review {

// Proves that a move loses by force. That means: the rivals have an answer to it after which they
// put the snake out, and are not all out themselves, without ever having to guess its next move and
// whatever food appears.
//
// It does not try every place for new food. Food matters only to a head that arrives on it, so it
// lets each head find an item, or none, wherever one could have appeared by then. That covers all
// that chance can do. A proof ends before chance could change the hazards.
class Prover {
 public:
  explicit Prover(const Config& config);

  // The turns within which the snake is out, counting this one, if that is proven within
  // `most_turns` and by trying no more than `nodes` turns.
  std::optional<int> turns_to_lose(const View& view, int seat, Move move, int most_turns,
                                   std::int64_t nodes);

 private:
  bool is_lost(const State& state, int ply);
  bool some_reply_beats(const State& state, int ply, std::span<const Move> moves);
  bool is_lost_after(const State& state, int ply, const expert::Turn& turn);
  [[nodiscard]] Seats may_find_food(const State& state, int ply, const expert::Turn& turn) const;
  [[nodiscard]] std::uint64_t key_of(const State& state, int ply) const;

  const Config& config_;
  int first_fed_ply_;                 // the first whose move can reach food that is not there yet
  std::vector<std::uint64_t> known_;  // keys, with the result in the lowest bit

  std::uint64_t attempt_ = 0;
  int seat_ = 0;
  int turns_ = 0;
  bool hazards_matter_ = false;
  std::int64_t nodes_left_ = 0;
};

}  // namespace agon::battlesnake::review
