#include "bots/builtin/snake/search.h"

namespace agon::snake {

void Search::survey(const Board& board) {
  board_ = &board;
  for (int first = 0; first < board.grid.size(); first += max_width) {
    // Through a copy, which cannot overlap anything, the loop becomes vector code.
    std::array<Tile, max_width> row;
    std::copy_n(&board.grid[first], max_width, row.begin());
    for (int x = 0; x < max_width; ++x) surveyed_[first + x] = is_blocked(row[x]) ? never : 0;
  }
  if (bodies_ == Bodies::stay) return;
  for (const Player& snake : board.snakes) {
    int step = snake.grow;
    for_each_body_spot(board, torus_, snake,
                       [&](Spot spot) { surveyed_[spot] = std::min(++step, never); });
  }
}

Moves Search::possible_moves() const {
  const Player& me = board_->snakes[seat_];
  Moves moves = 0;
  for (const Direction direction : directions) {
    if (surveyed_[torus_.next(me.head, direction)] <= 1) moves |= only(direction);
  }
  return me.length > 1 ? moves & ~only(opposite(me.direction)) : moves;
}

void Search::start(Moves moves, Rivals rivals) {
  std::copy_n(surveyed_.begin(), board_->grid.size(), openings_.begin());
  const Spot head = board_->snakes[seat_].head;
  steps_ = 1;
  mine_.front_start = mine_.count = 0;
  for (const Direction direction : directions) {
    if (!has(moves, direction)) continue;
    const Spot spot = torus_.next(head, direction);
    mine_.reached[mine_.count++] = spot;
    openings_[spot] = never;
    came_from_[spot] = head;
  }
  openings_[head] = never;  // so that every path ends there

  rivals_.front_start = rivals_.count = 0;
  if (rivals == Rivals::ignored) return;
  for (const Player& rival : board_->snakes) {
    if (rival.status != Status::alive || rival.head == head) continue;
    rivals_.reached[rivals_.count++] = rival.head;
    openings_[rival.head] = never;
  }
  spread(rivals_);
}

void Search::spread() {
  ++steps_;
  spread(rivals_);
  spread(mine_);
}

void Search::spread(Wave& wave) {
  const int step = std::min(steps_, never - 1);
  int count = wave.count;
  for (const Spot from : wave.front()) {
    const auto around = torus_.around(from);
#pragma GCC unroll 4
    for (const Spot spot : around) {
      if (openings_[spot] > step) continue;
      openings_[spot] = never;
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
