#pragma once

#include <span>

#include "games/snake/bots/moves.h"

namespace agon::snake {

// The cells from a goal back to the first step towards it.
using Path = FixedVector<Spot, max_cells>;

// Breadth-first search from one snake's head, a step at a time. Rivals may search too, and each
// cell then belongs to whoever gets there first.
class Search {
 public:
  enum class Bodies { stay, move_on };
  enum class Rivals { ignored, racing };

  Search(const Torus& torus, int seat, Bodies bodies)
      : torus_(torus), seat_(seat), bodies_(bodies) {}

  // Call once a tick, before the rest.
  void look_at(const Board& board) { board_ = &board; }

  // The moves that do not kill the snake, unless another goes for the same cell.
  [[nodiscard]] Moves possible_moves() const;

  // Begins with one step along each of `moves`, which must be possible.
  void start(Moves moves, Rivals rivals);
  // Takes one more step.
  void spread();

  [[nodiscard]] int steps() const { return steps_; }
  // The cells that the last step reached. There is none once the search has run out.
  [[nodiscard]] std::span<const Spot> front() const { return mine_.front(); }
  [[nodiscard]] Spot farthest() const { return mine_.reached[mine_.count - 1]; }
  void trace(Spot reached, Path& path) const;

  // The cells that the snake has to itself after a move. The count stops soon after `enough`.
  int room(Direction move, Rivals rivals, int enough);

 private:
  // Steps after which bodies are taken to stand still.
  static constexpr int foresight = 254;

  // It leaves one cell in each of these steps.
  struct Tail {
    Spot spot;
    int first_step;
    int last_step;
  };

  struct Wave {
    std::array<Spot, max_cells> reached;
    int front_start = 0;
    int count = 0;

    [[nodiscard]] std::span<const Spot> front() const {
      return {reached.data() + front_start, reached.data() + count};
    }
  };

  void move_tails();
  void spread(Wave& wave);

  const Torus& torus_;
  int seat_;
  Bodies bodies_;
  const Board* board_ = nullptr;
  int steps_ = 0;
  Wave mine_;
  Wave rivals_;
  FixedVector<Tail, max_snakes> tails_;
  std::array<Tile, max_cells> tiles_;  // the board's, with a wall on each cell that is reached
  std::array<Spot, max_cells> came_from_;
};

}  // namespace agon::snake
