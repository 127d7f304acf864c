#pragma once

#include <bit>
#include <climits>
#include <cstdlib>
#include <memory>

#include "games/battlesnake/bots/expert/network.h"
#include "sim/battlesnake/state.h"
#include "sim/core/seats.h"

namespace agon::battlesnake::expert {

// The most turns that a search looks ahead.
inline constexpr int max_plies = 96;
// No position is judged to be better than this, or worse than its opposite.
inline constexpr int max_judged = 16 * score_unit;

// Judges the positions along a line of play, in which no food appears. A ply is a position's
// distance from the start of the line, in turns.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  virtual void start(const View& root) = 0;
  // Makes `view` the line's position at `ply`. It must follow from the one at the ply before.
  virtual void follow(const View& view, int ply) = 0;

  // These take the line's position at `ply`, and a living snake. Features need a living rival too.
  [[nodiscard]] virtual int score(const View& view, int ply, int seat) const = 0;
  [[nodiscard]] virtual Features features(const View& view, int ply, int seat) const = 0;
};

// Both arguments must outlive it.
std::unique_ptr<Evaluator> make_evaluator(const Config& config, const Networks& networks);

// The columns and the rows between two spots.
struct Offset {
  int columns = 0;
  int rows = 0;

  [[nodiscard]] int moves() const { return columns + rows; }
};

inline Offset offset_between(const Config& config, int spot, int other) {
  const int columns = std::abs(config.cell_of[spot].x - config.cell_of[other].x);
  const int rows = std::abs(config.cell_of[spot].y - config.cell_of[other].y);
  if (!config.wrapped) return {columns, rows};
  return {std::min(columns, config.width - columns), std::min(rows, config.height - rows)};
}

constexpr bool at_most_one(std::uint32_t seats) { return (seats & (seats - 1)) == 0; }

// The rival whose head is nearest, and the longest of several. It is `nobody` if none is left.
inline int nearest_rival(const View& view, const Config& config, int seat) {
  const Seats rivals{view.living & ~(1U << seat)};
  if (at_most_one(rivals.bits)) return rivals.empty() ? nobody : *rivals.begin();
  int nearest = nobody;
  int least = INT_MAX;
  for (const int rival : rivals) {
    const Snake& snake = view.snakes[rival];
    const int moves = offset_between(config, view.snakes[seat].head, snake.head).moves();
    const int rank = moves * 65536 - snake.length;
    if (rank >= least) continue;
    least = rank;
    nearest = rival;
  }
  return nearest;
}

}  // namespace agon::battlesnake::expert
