#pragma once

#include "games/snake/bots/search.h"

namespace agon::snake {

// A brain that follows a path to a goal, and leaves it to keep clear of heads and traps.
class Pilot {
 public:
  Action play(const Board& board);

 protected:
  struct Habits {
    Search::Bodies bodies;
    Search::Rivals rivals;  // when it measures its room
    int plan_ticks;         // how long it follows a path before thinking again
  };

  Pilot(const Torus& torus, int seat, const Habits& habits)
      : torus_(torus), seat_(seat), habits_(habits), search_(torus, seat, habits.bodies) {}
  ~Pilot() = default;

  [[nodiscard]] virtual int room_needed(const Player& me) const = 0;
  // A cell that `search` has reached since it was last started, with `first_moves`.
  virtual Maybe<Spot> choose_goal(const Board& board, Search& search, Moves first_moves) = 0;

  const Torus& torus_;
  const int seat_;

 private:
  [[nodiscard]] bool plan_holds(const Board& board) const;
  [[nodiscard]] Moves next_move(Spot head) const;
  Moves safest_moves(Moves contested, int needed);
  void plan(const Board& board, Moves first_moves);

  Habits habits_;
  Search search_;
  Path path_;
  // As they were when the path was planned.
  int planned_at_ = 0;
  Tile goal_ = empty_tile;
  Fruits fruit_;
};

}  // namespace agon::snake
