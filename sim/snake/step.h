#pragma once

#include <span>

#include "sim/snake/placement.h"

// One tick. What happens on nearly every tick is here, to be inlined; the rest is in step.cpp.
namespace agon::snake {

enum class Phase : std::uint8_t { steer, crash, move, respawn, fruit };
constexpr auto names_of(Phase) { return name_list("steer", "crash", "move", "respawn", "fruit"); }

namespace detail {

// Set on a cell, within a tick, once a snake aims at it.
inline constexpr Tile claimed_bit = 64;

struct Aim {
  std::uint8_t x;
  std::uint8_t y;
  Tile found;  // what lay there before anyone moved

  [[nodiscard]] constexpr Cell target() const { return {x, y}; }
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

// Clears the claims, then takes off the board the snakes that crash or give up.
void settle_crashes(State& state, const Config& config, std::span<const Action> actions,
                    Aims& aims);

void eat(Board& board, const Torus& torus, Player& snake, Tile meal);

inline void pull_tail(Board& board, const Torus& torus, int seat) {
  Player& snake = board.snakes[seat];
  board[snake.head] = snake_tile(seat, snake.direction);
  if (snake.grow > 0) {
    --snake.grow;
    ++snake.length;
  } else {
    const Cell tail = snake.tail;
    snake.tail = torus.next(tail, link_of(board[tail]));
    board[tail] = empty_tile;
  }
}

inline void push_head(Board& board, const Torus& torus, int seat, const Aim& aim) {
  Player& snake = board.snakes[seat];
  const Cell head = aim.target();
  snake.head = head;
  board[head] = snake_tile(seat, snake.direction);
  if (!is_empty(aim.found)) [[unlikely]]
    eat(board, torus, snake, aim.found);
}

}  // namespace detail

inline void step(State& state, const Config& config, std::span<const Action> actions, auto& probe) {
  using namespace detail;
  Board& board = state.board;
  const Torus& torus = config.torus;
  const Seats waiting = state.waiting;

  probe.enter(Phase::steer);
  Aims aims;
  unsigned met = 0;
  for (const int seat : state.alive) {
    Player& snake = board.snakes[seat];
    const Action action = actions[seat];
    const Direction direction =
        turns[snake.length > 1][index_of(snake.direction)][static_cast<int>(action)];
    const Cell target = torus.next(snake.head, direction);
    const Tile found = board[target];
    snake.direction = direction;
    board[target] = found | claimed_bit;
    aims[seat] = {static_cast<std::uint8_t>(target.x), static_cast<std::uint8_t>(target.y), found};
    met |= action == Action::suicide ? blocked_bit : found;
  }

  if ((met & (blocked_bit | claimed_bit)) == 0) [[likely]] {
    // Every snake has a free cell to itself, so the order in which they move cannot matter.
    probe.enter(Phase::move);
    for (const int seat : state.alive) {
      pull_tail(board, torus, seat);
      push_head(board, torus, seat, aims[seat]);
    }
  } else {
    probe.enter(Phase::crash);
    settle_crashes(state, config, actions, aims);
    probe.enter(Phase::move);
    for (const int seat : state.alive) pull_tail(board, torus, seat);
    for (const int seat : state.alive) push_head(board, torus, seat, aims[seat]);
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
