#include "sim/snake/step.h"

namespace agon::snake::detail {
namespace {

// `movers` are the live snakes that are not suicides.
bool crashes(const Board& board, const Aims& aims, Seats movers, int seat) {
  const Aim& aim = aims[seat];
  if (is_wall(aim.found)) return true;
  if (is_snake(aim.found)) {
    const int owner = owner_of(aim.found);
    const Player& met = board.snakes[owner];
    const bool leaving = movers.contains(owner) && met.grow == 0 && met.tail == aim.target;
    if (!leaving) return true;
    if (met.head == aim.target && aims[owner].target == board.snakes[seat].head) return true;
  }
  for (const int other : movers) {
    if (other != seat && aims[other].target == aim.target) return true;
  }
  return false;
}

void die(State& state, const Config& config, int seat) {
  Player& snake = state.board.snakes[seat];
  snake.score -= snake.length - 1;
  ++snake.deaths;
  trim(state.board, config.torus, snake);
  lift(state.board, config.torus, snake);
  if (config.one_life()) {
    set_status(state, config, seat, Status::dead);
  } else {
    set_waiting(state, config, seat, config.respawn);
  }
}

void eat(Board& board, const Torus& torus, Player& snake, Tile meal) {
  snake.score += points_of(meal);
  if (!is_fruit(meal)) [[likely]]
    return;
  ++snake.fruits_eaten;
  board.fruit.erase_if([&](const Fruit& fruit) { return spot_of(fruit.cell) == snake.head; });
  if (meal == magic_tile) {
    trim(board, torus, snake);
  } else {
    snake.grow += points_of(meal);
  }
}

}  // namespace

void settle_crashes(State& state, const Config& config, std::span<const Action> actions,
                    Aims& aims) {
  Board& board = state.board;
  // In reverse, so that a cell at which two heads aimed gets back what the first of them found.
  for (int seat = config.seats - 1; seat >= 0; --seat) {
    if (state.alive.contains(seat)) board[aims[seat].target] = aims[seat].found;
  }
  Seats movers;
  for (const int seat : state.alive) {
    aims[seat].found = board[aims[seat].target];
    if (actions[seat] != Action::suicide) movers.add(seat);
  }
  Seats dying = state.alive.without(movers);
  for (const int seat : movers) {
    if (crashes(board, aims, movers, seat)) dying.add(seat);
  }
  for (const int seat : dying) die(state, config, seat);
}

void move_in_close_order(State& state, const Torus& torus, const Aims& aims) {
  Board& board = state.board;
  for (const int seat : state.alive) {
    Player& snake = board.snakes[seat];
    board[snake.head] = snake_tile(seat, snake.direction);
    advance(board, torus, snake, aims[seat].target);
  }
  for (const int seat : state.alive) {
    board[aims[seat].target] = snake_tile(seat, board.snakes[seat].direction);
  }
}

void eat_meals(State& state, const Torus& torus, const Aims& aims) {
  for (const int seat : state.alive) {
    eat(state.board, torus, state.board.snakes[seat], aims[seat].found);
  }
}

}  // namespace agon::snake::detail
