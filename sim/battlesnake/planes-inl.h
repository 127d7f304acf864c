// The board of a batch, under the names that single.h gives to a State. A set of cells is a plane
// of 128 bits in four vectors, so that nothing is gathered or scattered. Included once for each
// Highway target, inside its namespace.

using Plane = std::array<Bits, 4>;

// The last 128 moves of a snake, two bits each, by the board's clock: enough for any body that
// fits.
using Trail = std::array<Bits, 8>;

struct LaneSnake {
  Int head, tail, length, health, stacked;
  Plane body;  // its blocked cells
  Trail trail;
  Int survived, cause, by;
};

struct LaneRectangle {
  Int left, right, bottom, top;
};

struct Table {
  Int turn, food_count, until_shrink;
  Bits living, low_key, high_key;
  LaneRectangle safe;
  Plane blocked;
  Plane food;
  std::array<Plane, 4> hazards;  // the binary digits of the depth
  int hazard_planes;             // how many of them are in use
  int clock;                     // turns played on this board, in whichever matches
};

struct Board : Table {
  std::array<LaneSnake, max_snakes> snakes;
};

HWY_INLINE const Layout& layout_of(const Config& config) { return config.lanes; }
HWY_INLINE Mask on_board(Int spot) { return (spot & lane_guards) == lane_guards; }
HWY_INLINE Mask off_board(const Config& /*config*/, Int spot) { return !on_board(spot); }

#include "sim/battlesnake/geometry-inl.h"

// Where a spot is in a plane.
struct PlaneBit {
  Mask odd_word;
  Mask high_word;
  Bits bit;
};

HWY_INLINE PlaneBit locate(Int spot) {
  return {has_bit(spot, 32 << lane_index_shift), has_bit(spot, 64 << lane_index_shift),
          Int(1) << ((spot >> lane_index_shift) & 31)};
}

HWY_INLINE Mask holds(const Plane& plane, Int spot) {
  const auto [odd, high, bit] = locate(spot);
  return has_bit(select(high, select(odd, plane[3], plane[2]), select(odd, plane[1], plane[0])),
                 bit);
}

HWY_INLINE Plane plane_of(Int spot, Mask mask) {
  const auto [odd, high, bit] = locate(spot);
  const Bits upper = only_if(mask && high, bit);
  const Bits lower = only_if(mask && !high, bit);
  return {only_if(!odd, lower), only_if(odd, lower), only_if(!odd, upper), only_if(odd, upper)};
}

HWY_INLINE void add(Plane& to, const Plane& cells) {
  to = {to[0] | cells[0], to[1] | cells[1], to[2] | cells[2], to[3] | cells[3]};
}
HWY_INLINE void remove(Plane& from, const Plane& cells) {
  from = {without(from[0], cells[0]), without(from[1], cells[1]), without(from[2], cells[2]),
          without(from[3], cells[3])};
}
HWY_INLINE Plane only_if(Mask mask, const Plane& plane) {
  return {only_if(mask, plane[0]), only_if(mask, plane[1]), only_if(mask, plane[2]),
          only_if(mask, plane[3])};
}
HWY_INLINE Mask overlap(const Plane& a, const Plane& b) {
  return ((a[0] & b[0]) | (a[1] & b[1]) | (a[2] & b[2]) | (a[3] & b[3])) != 0;
}

HWY_INLINE Bits low_key(const Board& board) { return board.low_key; }
HWY_INLINE Bits high_key(const Board& board) { return board.high_key; }
HWY_INLINE void set_luck(Board& board, Stream luck, Mask mask) {
  const auto [low, high] = std::bit_cast<std::array<std::int32_t, 2>>(luck);
  board.low_key = select(mask, low, board.low_key);
  board.high_key = select(mask, high, board.high_key);
}

HWY_INLINE Mask blocked_at(const Board& board, Int spot) {
  return !on_board(spot) || holds(board.blocked, spot);
}
HWY_INLINE Mask food_at(const Board& board, Int spot) {
  return on_board(spot) && holds(board.food, spot);
}
HWY_INLINE Int hazards_at(const Board& board, Int spot) {
  Int depth = 0;
  for (int digit = 0; digit < board.hazard_planes; ++digit) {
    depth = depth | only_if(on_board(spot) && holds(board.hazards[digit], spot), 1 << digit);
  }
  return depth;
}

HWY_INLINE void write_trail(Trail& trail, unsigned time, Int move, Mask mask) {
  Bits& word = trail[time / 16 % 8];
  const int shift = static_cast<int>(time % 16 * 2);
  word = select(mask, without(word, 3 << shift) | move << shift, word);
}

HWY_INLINE Int read_trail(const Trail& trail, Int time) {
  const Mask odd = has_bit(time, 16);
  const Mask second = has_bit(time, 32);
  const Bits low = select(second, select(odd, trail[3], trail[2]), select(odd, trail[1], trail[0]));
  const Bits high =
      select(second, select(odd, trail[7], trail[6]), select(odd, trail[5], trail[4]));
  return (select(has_bit(time, 64), high, low) >> ((time + time) & 30)) & 3;
}

HWY_INLINE Int extend_trail(Board& board, int seat, Int move) {
  LaneSnake& snake = board.snakes[seat];
  const Int due = read_trail(snake.trail, board.clock + 1 + snake.stacked - snake.length);
  write_trail(snake.trail, board.clock, move, first_lanes(lane_count));
  return due;
}

HWY_INLINE void end_turn(Board& board) {
  board.turn = board.turn + 1;
  board.clock = (board.clock + 1) % 128;
}

HWY_INLINE Mask covers(const Board& board, const Config& /*config*/, int seat, Int spot) {
  return holds(board.snakes[seat].body, spot);
}

HWY_INLINE void block(Board& board, int seat, const Plane& cells) {
  add(board.blocked, cells);
  add(board.snakes[seat].body, cells);
}

HWY_INLINE Mask place_head(Board& board, int seat, Mask mask) {
  const Plane head = plane_of(board.snakes[seat].head, mask);
  const Mask was_blocked = overlap(head, board.blocked);
  board.food_count = board.food_count - one_if(overlap(head, board.food));
  remove(board.food, head);
  block(board, seat, head);
  return was_blocked;
}

HWY_INLINE void unblock(Board& board, int seat, Int spot, Mask mask) {
  const Plane cell = plane_of(spot, mask);
  remove(board.blocked, cell);
  remove(board.snakes[seat].body, cell);
}

HWY_INLINE void erase_body(Board& board, const Config& /*config*/, int seat, Mask mask) {
  Plane& body = board.snakes[seat].body;
  remove(board.blocked, only_if(mask, body));
  body = only_if(!mask, body);
}

HWY_INLINE void record_exit(Board& board, int seat, Int cause, Int by, Mask mask) {
  LaneSnake& snake = board.snakes[seat];
  snake.survived = select(mask, board.turn, snake.survived);
  snake.cause = select(mask, cause, snake.cause);
  snake.by = select(mask, by, snake.by);
}

HWY_INLINE void put_food(Board& board, Int spot, Mask mask) {
  add(board.food, plane_of(spot, mask));
  board.food_count = board.food_count + one_if(mask);
}

HWY_INLINE void clear_food(Board& board, const Config& /*config*/) {
  board.food = {0, 0, 0, 0};
  board.food_count = 0;
}

HWY_INLINE void put_hazard(Board& board, Int spot, Mask mask, int depth = 1) {
  for (int digit = 0; depth >> digit != 0; ++digit) {
    if ((depth >> digit & 1) != 0) add(board.hazards[digit], plane_of(spot, mask));
    board.hazard_planes = std::max(board.hazard_planes, digit + 1);
  }
}

HWY_INLINE void clear_board(Board& board, const Config& config, Mask mask) {
  board.blocked = only_if(!mask, board.blocked);
  board.food = only_if(!mask, board.food);
  board.food_count = only_if(!mask, board.food_count);
  for (int digit = 0; digit < board.hazard_planes; ++digit) {
    board.hazards[digit] = only_if(!mask, board.hazards[digit]);
  }
  for (int seat = 0; seat < config.seats; ++seat) {
    board.snakes[seat].body = only_if(!mask, board.snakes[seat].body);
  }
}
