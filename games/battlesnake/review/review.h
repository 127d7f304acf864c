#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/replay.h"
#include "sim/battlesnake/layout.h"

namespace agon::battlesnake::review {

inline constexpr int usual_nodes = 15'000;

struct Blunder {
  int tick = 0;  // the state in which the snake chose
  int seat = 0;
  Move played = Move::up;
  std::vector<Move> better;  // the best first
  // Set if it is proven: the snake can be put out within so many turns. See Prover.
  std::optional<int> out_within;
  // Its chance of winning as the expert judges it, after the best move and after the one played.
  double best_chance = 0;
  double played_chance = 0;
  bool fatal = false;  // it went out, and from here on the expert finds no way out for it
};

struct Review {
  std::vector<Blunder> blunders;  // by tick, then seat
  std::vector<Series> chances;    // of winning, in percent, by seat; empty for those left out
};

// Judges each move of these seats by a search of so many nodes, and more where it has doubts.
Review review_match(const Replay& replay, Seats seats, int nodes);

// Such as "up or left".
std::string better_text(const Blunder& blunder);

// Adds marks and charts for viewers, in place of those of an earlier review.
void annotate(Replay& replay, const Review& review);
void annotate_all_seats(Replay& replay);

}  // namespace agon::battlesnake::review
