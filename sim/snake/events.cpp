#include "sim/snake/events.h"

#include <cstdlib>

#include "sim/snake/walls.h"

namespace agon::snake {
namespace {

Problem set_mfprob(Board& board, int percent) {
  if (percent < 0 || percent > 100) {
    return Problem("mfprob is a percentage, so it cannot be ", percent, ". Give 0 to 100.");
  }
  board.mfprob = percent;
  return {};
}

Problem change_snake(State& state, const Config& config, EventKind kind, int seat) {
  Board& board = state.board;
  if (seat < 0 || seat >= config.seats || board.snakes[seat].status == Status::vacant) {
    return Problem("there is no snake ", seat, ". Give the number of one that is in the game.");
  }
  Player& snake = board.snakes[seat];
  if (snake.status == Status::forfeited) {
    return Problem("snake ", seat, " has forfeited, and stays out. Add a new snake instead.");
  }
  const bool alive = snake.status == Status::alive;
  if (kind == EventKind::trim) {
    if (!alive) return Problem("snake ", seat, " is not on the board. Trim it once it is.");
    trim(board, config.torus, snake);
  } else if (kind == EventKind::reset) {
    if (alive) return Problem("snake ", seat, " is alive. Only a dead snake can be reset.");
    set_waiting(state, config, seat, 1);
  } else {
    lift(board, config.torus, snake);
    set_status(state, config, seat, Status::vacant);
    snake = {.status = Status::vacant};
    state.last_deaths[seat] = {};
  }
  return {};
}

Problem add_snake(State& state, const Config& config) {
  const Maybe<int> seat = free_seat(state.board);
  if (!seat) return Problem("every seat is taken. Destroy a snake to free one.");
  set_waiting(state, config, *seat, 1);
  return {};
}

Problem add_wall(State& state, const Torus& torus, Cell from, Cell to) {
  if (!torus.contains(from) || !torus.contains(to)) {
    return Problem("an end of the wall is off the board. Keep x in 0..", torus.width() - 1,
                   " and y in 0..", torus.height() - 1, ".");
  }
  const int across = to.x - from.x;
  const int down = to.y - from.y;
  if (across != 0 && down != 0 && std::abs(across) != std::abs(down)) {
    return Problem("the wall runs ", std::abs(across), " across and ", std::abs(down),
                   " down. Make it level, upright or at 45 degrees.");
  }
  const Maybe<int> number = free_wall_number(state);
  if (!number) return Problem("there are ", max_walls, " walls already. Remove one with dewall.");

  const Wall wall{*number, from, cell_at(std::clamp(across, -1, 1), std::clamp(down, -1, 1)),
                  1 + std::max(std::abs(across), std::abs(down))};
  Maybe<int> covered;
  for_each_wall_cell(torus, wall, [&](Cell cell) {
    if (is_snake(state.board[cell])) covered = owner_of(state.board[cell]);
  });
  if (covered) {
    return Problem("the wall would cover snake ", *covered, ". Build it when that has moved on.");
  }
  build_wall(state, torus, wall);
  return {};
}

Problem dewall(State& state, const Torus& torus, int number) {
  if (!has_wall(state, number)) {
    return Problem("there is no wall ", number, ". Give the number of one that stands.");
  }
  remove_wall(state, torus, number);
  return {};
}

}  // namespace

Maybe<int> free_seat(const Board& board) {
  for (int seat = 0; seat < board.snakes.size(); ++seat) {
    if (board.snakes[seat].status == Status::vacant) return seat;
  }
  return {};
}

Maybe<int> free_wall_number(const State& state) {
  for (int number = 0; number < max_walls; ++number) {
    if (!has_wall(state, number)) return number;
  }
  return {};
}

Problem apply(State& state, const Config& config, const Event& event) {
  switch (event.kind) {
    case EventKind::mfprob: return set_mfprob(state.board, event.number);
    case EventKind::add: return add_snake(state, config);
    case EventKind::wall: return add_wall(state, config.torus, event.from, event.to);
    case EventKind::dewall: return dewall(state, config.torus, event.number);
    default: return change_snake(state, config, event.kind, event.number);
  }
}

}  // namespace agon::snake
