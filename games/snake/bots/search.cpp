#include "games/snake/bots/search.h"

namespace agon::snake {

Moves Search::possible_moves() const {
  const Player& me = board_->snakes[seat_];
  Moves moves = open_moves(*board_, torus_, me.head);
  for (const Direction direction : directions) {
    const Spot spot = torus_.next(me.head, direction);
    if (bodies_ == Bodies::stay || !is_snake((*board_)[spot])) continue;
    const Player& owner = board_->snakes[owner_of((*board_)[spot])];
    if (owner.tail == spot && owner.grow == 0) moves |= only(direction);
  }
  return me.length > 1 ? moves & ~only(opposite(me.direction)) : moves;
}

void Search::start(Moves moves, Rivals rivals) {
  std::copy_n(board_->grid.begin(), board_->grid.size(), tiles_.begin());
  const Spot head = board_->snakes[seat_].head;
  steps_ = 1;
  tails_.clear();
  rivals_.front_start = rivals_.count = 0;
  for (const Player& snake : board_->snakes) {
    if (snake.status != Status::alive) continue;
    const bool races = rivals == Rivals::racing && snake.head != head;
    if (races) rivals_.reached[rivals_.count++] = snake.head;
    // A head from which a search sets out stays closed, so that every path ends there.
    const int cells = snake.length - (races || snake.head == head ? 1 : 0);
    if (bodies_ == Bodies::move_on)
      tails_.push_back({snake.tail, snake.grow + 1, std::min(snake.grow + cells, foresight)});
  }
  move_tails();

  mine_.front_start = mine_.count = 0;
  for (const Direction direction : directions) {
    if (!has(moves, direction)) continue;
    const Spot spot = torus_.next(head, direction);
    mine_.reached[mine_.count++] = spot;
    tiles_[spot] = wall_tile;
    came_from_[spot] = head;
  }
  spread(rivals_);
}

void Search::spread() {
  ++steps_;
  move_tails();
  spread(rivals_);
  spread(mine_);
}

void Search::move_tails() {
  for (Tail& tail : tails_) {
    if (steps_ < tail.first_step || steps_ > tail.last_step) continue;
    tiles_[tail.spot] = empty_tile;
    tail.spot = torus_.next(tail.spot, link_of((*board_)[tail.spot]));
  }
}

void Search::spread(Wave& wave) {
  int count = wave.count;
  for (const Spot from : wave.front()) {
    const auto around = torus_.around(from);
#pragma GCC unroll 4
    for (const Spot spot : around) {
      if (is_blocked(tiles_[spot])) continue;
      tiles_[spot] = wall_tile;
      came_from_[spot] = from;
      wave.reached[count++] = spot;
    }
  }
  wave.front_start = wave.count;
  wave.count = count;
}

void Search::trace(Spot reached, Path& path) const {
  path.clear();
  const Spot head = board_->snakes[seat_].head;
  for (Spot spot = reached; spot != head; spot = came_from_[spot]) path.push_back(spot);
}

int Search::room(Direction move, Rivals rivals, int enough) {
  start(only(move), rivals);
  while (mine_.count < enough && !front().empty()) spread();
  return mine_.count;
}

}  // namespace agon::snake
