#include "sim/snake/step.h"

namespace agon::snake::detail {
namespace {

// `movers` are the live snakes that are not suicides.
bool stays_blocked(const Board& board, Seats movers, Spot spot) {
  if (!is_snake(board[spot])) return is_wall(board[spot]);
  const int owner = owner_of(board[spot]);
  const Player& met = board.snakes[owner];
  return !movers.contains(owner) || met.grow > 0 || met.tail != spot;
}

Cause crash_of(const Board& board, const Aims& aims, Seats movers, int seat) {
  const Aim& aim = aims[seat];
  if (is_wall(aim.found)) return Cause::wall_collision;
  if (is_snake(aim.found)) {
    const int owner = owner_of(aim.found);
    const bool swapping =
        board.snakes[owner].head == aim.target && aims[owner].target == board.snakes[seat].head;
    if (swapping) return Cause::head_collision;
    if (stays_blocked(board, movers, aim.target))
      return owner == seat ? Cause::self_collision : Cause::snake_collision;
  }
  for (const int other : movers) {
    if (other != seat && aims[other].target == aim.target) return Cause::head_collision;
  }
  return Cause::none;
}

// A snake cannot turn back onto its neck, even if that is a tail that leaves.
bool is_trapped(const Board& board, const Torus& torus, Seats movers, int seat) {
  const Spot head = board.snakes[seat].head;
  return std::ranges::all_of(torus.around(head), [&](Spot spot) {
    const Tile tile = board[spot];
    const bool is_neck =
        is_snake(tile) && owner_of(tile) == seat && torus.next(spot, link_of(tile)) == head;
    return is_neck || stays_blocked(board, movers, spot);
  });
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
  Seats dying;
  for (const int seat : state.alive) {
    const Cause cause =
        movers.contains(seat) ? crash_of(board, aims, movers, seat) : Cause::suicide;
    if (cause == Cause::none) continue;
    dying.add(seat);
    state.last_deaths[seat] = {cause,
                               is_trapped(board, config.torus, movers | Seats{1U << seat}, seat)};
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
