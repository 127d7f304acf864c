#include "sim/snake/state.h"

namespace agon::snake {
namespace {

int fruits_wanted(const Board& board, const Config& config) {
  if (config.fruits != 0) return config.fruits;
  int snakes = 0;
  for (const Player& snake : board.snakes) snakes += snake.status != Status::vacant ? 1 : 0;
  return 1 + snakes / 2;
}

}  // namespace

void clear(State& state, const Config& config) {
  Board& board = state.board;
  board.tick = 0;
  board.mfprob = config.mfprob;
  board.snakes.assign(config.seats, {.status = Status::vacant});
  board.fruit.clear();
  board.grid.assign(config.height * max_width, wall_tile);
  for (int y = 0; y < config.height; ++y) {
    std::fill_n(&board[cell_at(0, y)], config.width, empty_tile);
  }
  state.walls.clear();
  state.last_deaths = {};
  state.alive = {};
  state.waiting = {};
  state.fruits_wanted = fruits_wanted(board, config);
}

void set_status(State& state, const Config& config, int seat, Status status) {
  Player& snake = state.board.snakes[seat];
  const bool joins_or_leaves = (snake.status == Status::vacant) != (status == Status::vacant);
  snake.status = status;
  snake.wait = 0;
  state.alive.remove(seat);
  state.waiting.remove(seat);
  if (status == Status::alive) state.alive.add(seat);
  if (status == Status::waiting) state.waiting.add(seat);
  if (joins_or_leaves) state.fruits_wanted = fruits_wanted(state.board, config);
}

void set_waiting(State& state, const Config& config, int seat, int ticks) {
  set_status(state, config, seat, Status::waiting);
  state.board.snakes[seat].wait = ticks;
}

void trim(Board& board, const Torus& torus, Player& snake) {
  const Tile head = board[snake.head];
  for_each_body_spot(board, torus, snake, [&](Spot spot) { board[spot] = remains_tile; });
  board[snake.head] = head;
  snake.tail = snake.head;
  snake.length = 1;
}

void lift(Board& board, const Torus& torus, Player& snake) {
  for_each_body_spot(board, torus, snake, [&](Spot spot) { board[spot] = empty_tile; });
  snake.head = 0;
  snake.tail = 0;
  snake.length = 0;
  snake.grow = 0;
  snake.direction = {};
}

}  // namespace agon::snake
