#pragma once

#include <bit>
#include <cassert>
#include <concepts>
#include <cstdlib>
#include <cstring>

#include "sim/battlesnake/map_turn.h"
#include "sim/battlesnake/opening.h"
#include "sim/battlesnake/state.h"
#include "sim/core/probe.h"
#include "sim/core/seats.h"

// The rules for one match. This file implements interface-inl.h, which says what each function
// does, with plain numbers for lanes and a State for the board, and then includes the rules.
namespace agon::battlesnake::single {

// Lanes.

using Mask = bool;
using Int = int;
using Bits = std::uint32_t;  // arithmetic that may overflow

constexpr Int select(Mask mask, Int yes, Int no) { return mask ? yes : no; }
constexpr Int min(Int a, Int b) { return a < b ? a : b; }
constexpr Int max(Int a, Int b) { return a > b ? a : b; }
constexpr Int one_if(Mask mask) { return mask ? 1 : 0; }
constexpr Int only_if(Mask mask, Int value) { return -one_if(mask) & value; }
constexpr Mask either(Mask a, Mask b) { return (one_if(a) | one_if(b)) != 0; }
constexpr Int lookup(const std::array<int, 4>& table, Int index) { return table[index]; }
constexpr bool any(Mask mask) { return mask; }
constexpr bool may_be_any(Mask mask) { return mask; }

// A branch on a random value is often mispredicted, and the CPU recovers as soon as it knows the
// value. The empty `asm` makes the compiler work it out here, long before the branch.
inline Bits computed_now(Bits value) {
  asm volatile("" : : "r"(value));
  return value;
}

struct SeatVisit {
  int seat;
  Mask in;
};
struct SeatRange : Seats::Iterator {
  constexpr SeatVisit operator*() const { return {Iterator::operator*(), true}; }
  [[nodiscard]] constexpr SeatRange begin() const { return *this; }
  [[nodiscard]] static constexpr SeatRange end() { return {{0}}; }
};
constexpr SeatRange each_of(Bits seats, const Setup& /*config*/) { return {{seats}}; }

// The board.

using Board = State;

inline const Layout& layout_of(const Setup& config) { return config.grid; }
inline Mask off_board(const Setup& config, Int spot) { return config.empty_grid[spot] != 0; }
inline Int wrapped_beside(const Setup& config, Int spot, Int move) {
  return config.wrapped_neighbours[spot][move];
}

#include "sim/battlesnake/geometry-inl.h"

inline Bits low_key(const Board& board) { return std::bit_cast<std::uint64_t>(board.luck); }
inline Bits high_key(const Board& board) { return std::bit_cast<std::uint64_t>(board.luck) >> 32; }

inline Mask blocked_at(const View& board, Int spot) {
  return (board.cells[spot] & blocked_bit) != 0;
}
inline Mask food_at(const View& board, Int spot) { return (board.cells[spot] & food_bit) != 0; }
inline bool may_have_hazards(const View& /*board*/) { return true; }
inline Int hazards_at(const View& board, Int spot) { return board.cells[spot] >> hazard_shift; }
inline Mask empty_at(const View& board, Int spot) { return (board.cells[spot] & ~trail_bits) == 0; }

inline Int spot_of_index(const Setup& config, Int index) { return config.spot_by_index[index]; }

// A tail that will move is not blocked, so it is looked for among the snakes.
inline Mask barred_to_food(const Board& board, const Setup& config, Int spot) {
  if ((board.cells[spot] & (blocked_bit | food_bit)) != 0) return true;
  int claims = 0;
  for (const int seat : Seats{board.living}) {
    const Snake& snake = board.snakes[seat];
    const int distance = std::abs(snake.head - spot);
    claims += one_if(snake.tail == spot) + one_if(distance == 1) +
              one_if(distance == config.grid.north());
  }
  return claims != 0;
}

inline Int count_food(const Board& board, int /*enough*/) { return board.food_count; }

inline bool has_blocked_around(const Config& config) { return config.only_walls_and_bodies; }
inline Int blocked_around(const View& board, const Setup& config, Int spot) {
  const std::uint8_t* cell = &board.cells[spot];
  const std::ptrdiff_t row = config.grid.north();
  return (cell[-1] & blocked_bit) + 2 * (cell[-row] & blocked_bit) +
         4 * ((cell[1] & blocked_bit) + 2 * (cell[row] & blocked_bit));
}

inline Int trail_at(const View& board, Int spot) {
  return (board.cells[spot] & trail_bits) >> trail_shift;
}

inline Int extend_trail(Board& board, int seat, Int move) {
  assert(move >= 0 && move < 4);
  assert(trail_at(board, board.snakes[seat].head) == 0);
  const Int due = trail_at(board, board.snakes[seat].tail);
  board.cells[board.snakes[seat].head] |= move << trail_shift;
  return due;
}
inline void end_turn(Board& board) { ++board.turn; }

// Calls `visit(spot)` for each cell of a snake but its head's, from the tail on.
inline void walk_body(const View& board, const auto& config, int seat, auto visit) {
  const Snake& snake = board.snakes[seat];
  Int spot = snake.tail;
  for (int left = snake.length - snake.stacked - 1; left > 0; --left) {
    const Int next = beside(config, spot, trail_at(board, spot));
    visit(spot);
    spot = next;
  }
}

inline Mask covers(const Board& board, const auto& config, int seat, Int spot) {
  Mask found = false;
  walk_body(board, config, seat, [&](Int segment) { found = either(found, segment == spot); });
  return found;
}

inline void unblock(Board& board, Int spot) { board.cells[spot] &= ~blocked_bit; }

// Heads that hit a wall or a body are out by now, so a head finds its cell blocked only if another
// head has just been placed there.
[[gnu::always_inline]] inline bool place_heads(Board& board, const auto& config) {
  bool met = false;
  for (const int seat : Seats{board.living}) {
    const Snake& snake = board.snakes[seat];
    assert(!off_board(config, snake.head) && snake.health > 0);
    std::uint8_t& cell = board.cells[snake.head];
    const int before = cell;
    cell = (before & ~(food_bit | trail_bits)) | blocked_bit;
    if (tail_will_move(config, snake)) [[likely]]
      unblock(board, snake.tail);
    if ((before & (food_bit | blocked_bit)) != 0) [[unlikely]] {
      met = either(met, (before & blocked_bit) != 0);
      board.food_count -= one_if((before & food_bit) != 0);
    }
  }
  if (!met) [[likely]]
    return true;
  for (const int seat : Seats{board.living}) unblock(board, board.snakes[seat].head);
  return false;
}

inline void erase_body(Board& board, const auto& config, int seat, Mask /*always*/) {
  walk_body(board, config, seat, [&](Int spot) { unblock(board, spot); });
}

inline void record_exit(Board& board, int seat, Int cause, Int by, Mask /*always*/) {
  assert(is_alive(board, seat));
  board.exits[seat] = {board.turn, static_cast<Cause>(cause), static_cast<std::int8_t>(by)};
}

inline void put_food(Board& board, Int spot, Mask mask) {
  assert(!mask || !food_at(board, spot));
  board.cells[spot] |= one_if(mask) * food_bit;
  board.food_count += one_if(mask);
  board.newest_food = spot;
}

// Constrictor clears the food on every turn, and there is seldom more than the newest item.
inline void clear_food(Board& board, const Setup& config) {
  const bool more = board.food_count > one_if(food_at(board, board.newest_food));
  board.cells[board.newest_food] &= ~food_bit;
  for (int start = 0; more && start < config.grid_size; start += 16) {
    for (int offset = 0; offset < 16; ++offset) board.cells[start + offset] &= ~food_bit;
  }
  board.food_count = 0;
}

inline void put_hazard(Board& board, Int spot, Mask mask) {
  assert(!mask || hazards_at(board, spot) == 0);
  board.cells[spot] |= one_if(mask) << hazard_shift;
}

// These set up one lane, of which a State has just one.

inline void set_lane(auto& to, int /*lane*/, int value) { to = value; }
inline void set_luck(Board& board, int /*lane*/, Stream luck) { board.luck = luck; }

inline void clear_lane(Board& board, const Setup& config, int /*lane*/) {
  std::memcpy(board.cells.data(), config.empty_grid.data(), config.grid_size);
  board.width = config.width;
  board.height = config.height;
  board.snakes.resize_for_overwrite(config.seats);
  board.food_count = 0;
  board.blocked_points = 0;
  board.hidden_hazards.clear();
}

inline void lay_segment(Board& board, int /*lane*/, int /*seat*/, int spot) {
  board.cells[spot] |= blocked_bit;
}
inline void lay_food(Board& board, int /*lane*/, int spot) { put_food(board, spot, true); }

inline void lay_hazard(Board& board, int /*lane*/, int spot) {
  show_depth(board, spot, hazards_at(board, spot) + 1);
}

inline Int blocked_moves(const auto& board, const Config& config, Int head);

// The heads have moved, but the cells are still blocked as they were before the turn.
[[gnu::always_inline]] inline void noting_who_was_trapped(Board& board, const auto& config,
                                                          const auto* moves, auto judge) {
  Seats trapped;
  for (const int seat : Seats{board.living}) {
    const Snake& snake = board.snakes[seat];
    if (!blocked_at(board, snake.head) && snake.health > 0) continue;
    // Opposite moves differ in their lowest bit.
    const Int before = beside(config, snake.head, static_cast<Int>(moves[seat]) ^ 1);
    if (blocked_moves(board, static_cast<const Config&>(config), before) == 0b1111)
      trapped.add(seat);
  }
  judge();
  for (const int seat : trapped.without({board.living})) board.exits[seat].trapped = true;
}

inline void within_map_turn(Board& board, const Config& config, const auto* moves, Chance chance,
                            auto turn) {
  std::array<Move, max_snakes> listed{};
  for (const int seat : Seats{board.living}) listed[seat] = static_cast<Move>(moves[seat]);
  const MapNotes notes = begin_map_turn(board, config, listed);
  turn();
  end_map_turn(board, config, notes, chance);
}

// clang-format off
#include "sim/battlesnake/interface-inl.h"
#include "sim/battlesnake/chance-inl.h"
#include "sim/battlesnake/turn-inl.h"
#include "sim/battlesnake/random_play-inl.h"
// clang-format on

}  // namespace agon::battlesnake::single
