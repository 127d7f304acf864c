#include "games/snake/bots/pilot.h"

#include <bit>

namespace agon::snake {
namespace {

Direction first_of(Moves moves) { return directions[std::countr_zero(moves)]; }

}  // namespace

Action Pilot::play(const Board& board) {
  const Player& me = board.snakes[seat_];
  search_.look_at(board);
  const Moves possible = search_.possible_moves();
  if (possible == 0) return Action::keep;

  const Moves contested = contested_moves(board, torus_, seat_);
  const int needed = room_needed(me);
  const auto next_is_safe = [&] {
    const Moves next = next_move(me.head) & possible & ~contested;
    return next != 0 && search_.room(first_of(next), habits_.rivals, needed) >= needed;
  };
  if (!plan_holds(board) || !next_is_safe()) {
    plan(board, avoiding(possible, contested));
    if (!next_is_safe()) plan(board, safest_moves(contested, needed));
  }
  const Moves next = next_move(me.head);
  path_.pop_back();
  return action_of(first_of(next));
}

bool Pilot::plan_holds(const Board& board) const {
  return !path_.empty() && board.tick < planned_at_ + habits_.plan_ticks &&
         board[path_[0]] == goal_ && board.fruit == fruit_;
}

Moves Pilot::next_move(Spot head) const {
  for (const Direction direction : directions) {
    if (torus_.next(head, direction) == path_.back()) return only(direction);
  }
  return 0;
}

Moves Pilot::safest_moves(Moves contested, int needed) {
  const Moves possible = search_.possible_moves();
  Moves safest = 0;
  int highest = 0;
  for (const Direction direction : directions) {
    if (!has(possible, direction)) continue;
    const int room = std::min(search_.room(direction, habits_.rivals, needed), needed);
    // Risking a clash of heads is better than a dead end of under half the room.
    const int safety = has(contested, direction) ? room : 2 * room;
    if (safety > highest) safest = 0;
    if (safety >= highest) safest |= only(direction);
    highest = std::max(highest, safety);
  }
  return safest;
}

void Pilot::plan(const Board& board, Moves first_moves) {
  const Maybe<Spot> goal = choose_goal(board, search_, first_moves);
  search_.trace(goal ? *goal : search_.farthest(), path_);
  planned_at_ = board.tick;
  goal_ = board[path_[0]];
  fruit_ = board.fruit;
}

}  // namespace agon::snake
