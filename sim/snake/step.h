#pragma once

#include <span>

#include "sim/snake/placement.h"

// One tick. What happens on nearly every tick is here, to be inlined; the rest is in step.cpp.
namespace agon::snake {

enum class Phase : std::uint8_t { steer, crash, move, eat, respawn, fruit };
constexpr auto names_of(Phase) {
  return name_list("steer", "crash", "move", "eat", "respawn", "fruit");
}

namespace detail {

struct Aim {
  Spot target;
  Tile found;  // what lay there before the head did
};
using Aims = std::array<Aim, max_snakes>;

// The new direction, by whether the snake has a neck, its direction and its action.
inline constexpr auto turns = [] {
  std::array<std::array<std::array<Direction, 8>, 4>, 2> table{};
  for (const bool has_neck : {false, true}) {
    for (const Direction from : directions) {
      auto& by_action = table[has_neck][index_of(from)];
      by_action.fill(from);
      for (const Direction to : directions) {
        if (!has_neck || to != opposite(from)) by_action[static_cast<int>(action_of(to))] = to;
      }
    }
  }
  return table;
}();

// Unrolled, so that each snake is at a fixed address: that makes a tick a tenth faster.
[[gnu::always_inline]] inline void for_each_seat(Seats seats, auto visit) {
#pragma GCC unroll max_snakes
  for (int seat = 0; seat < max_snakes; ++seat) {
    if (seats.contains(seat)) [[likely]] {
      visit(seat);
    } else if (seats.bits >> seat == 0) {
      return;
    }
  }
}

// Takes the heads off their targets again, then removes the snakes that crash or give up.
void settle_crashes(State& state, const Config& config, std::span<const Action> actions,
                    Aims& aims);

void eat_meals(State& state, const Torus& torus, const Aims& aims);

inline void advance(Board& board, const Torus& torus, Player& snake, Spot target) {
  snake.head = target;
  if (snake.grow > 0) [[unlikely]] {
    --snake.grow;
    ++snake.length;
  } else {
    const Spot tail = snake.tail;
    assert(is_snake(board[tail]));
    snake.tail = torus.next(tail, link_of(board[tail]));
    board[tail] = empty_tile;
  }
}

// Moves snakes of which one may enter the cell that another's tail leaves.
void move_in_close_order(State& state, const Torus& torus, const Aims& aims);

}  // namespace detail

[[gnu::always_inline]] inline void step(State& state, const Config& config,
                                        std::span<const Action> actions, auto& probe) {
  using namespace detail;
  Board& board = state.board;
  const Torus& torus = config.torus;
  const Seats waiting = state.waiting;

  // Each head is shown on its target at once, so that a second snake to aim there finds it blocked.
  probe.enter(Phase::steer);
  Aims aims;
  Tile met = empty_tile;
  for_each_seat(state.alive, [&](int seat) {
    Player& snake = board.snakes[seat];
    const Action action = actions[seat];
    assert(snake.length > 0 && action <= Action::suicide);
    const Direction direction =
        turns[snake.length > 1][index_of(snake.direction)][static_cast<int>(action)];
    const Spot head = snake.head;
    const Spot target = torus.next(head, direction);
    const Tile found = board[target];
    snake.direction = direction;
    aims[seat] = {target, found};
    board[target] = board[head] = snake_tile(seat, direction);
    met |= found;
    if (action == Action::suicide) [[unlikely]]
      met |= blocked_bit;
  });

  if (is_blocked(met)) [[unlikely]] {
    probe.enter(Phase::crash);
    settle_crashes(state, config, actions, aims);
    move_in_close_order(state, torus, aims);
  } else {
    probe.enter(Phase::move);
    for_each_seat(state.alive,
                  [&](int seat) { advance(board, torus, board.snakes[seat], aims[seat].target); });
  }
  if (!is_empty(met)) [[unlikely]] {
    probe.enter(Phase::eat);
    eat_meals(state, torus, aims);
  }

  probe.enter(Phase::respawn);
  Seats due;
  for (const int seat : waiting) {
    if (--board.snakes[seat].wait == 0) due.add(seat);
  }
  if (!due.empty()) [[unlikely]]
    enter_snakes(state, config, due);

  probe.enter(Phase::fruit);
  if (board.fruit.size() < state.fruits_wanted) [[unlikely]]
    add_fruit(state, config);
  ++board.tick;
}

}  // namespace agon::snake
