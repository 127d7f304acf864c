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
    const bool leaving = movers.contains(owner) && met.grow == 0 && met.tail == aim.target();
    if (!leaving) return true;
    if (met.head == aim.target() && aims[owner].target() == board.snakes[seat].head) return true;
  }
  for (const int other : movers) {
    if (other != seat && aims[other].target() == aim.target()) return true;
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

}  // namespace

void settle_crashes(State& state, const Config& config, std::span<const Action> actions,
                    Aims& aims) {
  Seats movers;
  for (const int seat : state.alive) {
    aims[seat].found &= ~claimed_bit;
    state.board[aims[seat].target()] = aims[seat].found;
    if (actions[seat] != Action::suicide) movers.add(seat);
  }
  Seats dying = state.alive.without(movers);
  for (const int seat : movers) {
    if (crashes(state.board, aims, movers, seat)) dying.add(seat);
  }
  for (const int seat : dying) die(state, config, seat);
}

void eat(Board& board, const Torus& torus, Player& snake, Tile meal) {
  snake.score += points_of(meal);
  if (!is_fruit(meal)) return;
  ++snake.fruits_eaten;
  board.fruit.erase_if([&](const Fruit& fruit) { return fruit.cell == snake.head; });
  if (meal == magic_tile) {
    trim(board, torus, snake);
  } else {
    snake.grow += points_of(meal);
  }
}

}  // namespace agon::snake::detail
