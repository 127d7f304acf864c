// The board of a batch: see interface-inl.h. Included once for each Highway target, inside its
// namespace.

// A set of cells, with bit y * width + x for each. A lane has 32 bits, so a plane is four vectors.
// With a grid of bytes, each lane would read another address, and such gathers are slow. A plane is
// read by selecting among four registers.
using Plane = std::array<Bits, 4>;

// The last 128 moves of a snake, two bits each, in a ring. The tail repeats the move that the head
// made a body's length ago. The ring is indexed by the board's clock, which all lanes share, so
// that they all write to the same word.
using Trail = std::array<Bits, 8>;
static_assert(32 * std::tuple_size_v<Plane> >= max_batch_cells);
static_assert(16 * std::tuple_size_v<Trail> >= max_batch_cells);

struct LaneSnake {
  Int head, tail, length, health, stacked;
  Plane body;  // its blocked cells
  Trail trail;
  Int survived, cause, by;
};

struct LaneRectangle {
  Int left, right, bottom, top;
};

// The part of a Board that is nothing but Ints, apart from the snakes.
struct LaneBoard {
  Int turn, until_shrink;
  Bits living, low_key, high_key;
  LaneRectangle safe;
  Plane blocked;
  Plane claimed;  // by a snake or by being next to a head, as of the last placing of heads
  Plane food;
  std::array<Plane, 4> hazards;  // the binary digits of the depth
};

struct Board : LaneBoard {
  std::array<LaneSnake, max_snakes> snakes;
  int hazard_planes;  // how many are in use
  unsigned clock;     // turns played on this board, in whichever matches
};

HWY_INLINE const Layout& layout_of(const Setup& config) { return config.lanes; }
HWY_INLINE Mask on_board(Int spot) { return (spot & lane_guards) == lane_guards; }
HWY_INLINE Mask off_board(const Setup& /*config*/, Int spot) { return !on_board(spot); }
HWY_INLINE Int wrapped_beside(const Setup& config, Int spot, auto move);

#include "sim/battlesnake/geometry-inl.h"

HWY_INLINE Int wrapped_beside(const Setup& config, Int spot, auto move) {
  return beside_wrapping(config, spot, move);
}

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

// A plane with just this cell. On each target that is compiled, a shift by a count in -128..-1 or
// 32..127 leaves nothing of a 1, so only one of the four words gets the bit.
HWY_INLINE Plane plane_of(Int spot, Mask mask) {
  const Int index = spot >> lane_index_shift;
  const Bits one = one_if(mask);
  return {one << index, one << (index - 32), one << (index - 64), one << (index - 96)};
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

HWY_INLINE Bits low_key(const Board& board) { return board.low_key; }
HWY_INLINE Bits high_key(const Board& board) { return board.high_key; }

HWY_INLINE Mask blocked_at(const Board& board, Int spot) {
  return !on_board(spot) || holds(board.blocked, spot);
}
HWY_INLINE Mask food_at(const Board& board, Int spot) {
  return on_board(spot) && holds(board.food, spot);
}
HWY_INLINE bool may_have_hazards(const Board& board) { return board.hazard_planes > 0; }
HWY_INLINE Int hazards_at(const Board& board, Int spot) {
  Int depth = 0;
  for (int digit = 0; digit < board.hazard_planes; ++digit) {
    depth = depth | only_if(on_board(spot) && holds(board.hazards[digit], spot), 1 << digit);
  }
  return depth;
}

HWY_INLINE Int spot_of_index(const Setup& /*config*/, Int index) {
  return index << lane_index_shift;
}
HWY_INLINE Mask barred_to_food(const Board& board, const Setup& /*config*/, Int spot) {
  Plane claimed = board.claimed;
  add(claimed, board.food);
  return holds(claimed, spot);
}
HWY_INLINE Mask empty_at(const Board& board, Int spot) {
  return !blocked_at(board, spot) && !food_at(board, spot) && hazards_at(board, spot) == 0;
}

// Counting bits is slow in vectors, and the usual minimum of one item needs no count.
HWY_INLINE Int count_food(const Board& board, int enough) {
  const Plane& food = board.food;
  if (enough <= 1) return one_if((food[0] | food[1] | food[2] | food[3]) != 0);
  return count_bits(food[0]) + count_bits(food[1]) + count_bits(food[2]) + count_bits(food[3]);
}

HWY_INLINE bool has_blocked_around(const Config& config) { return config.window.usable; }

// See NeighbourWindow.
HWY_INLINE Int blocked_around(const Board& board, const Setup& config, Int spot) {
  const Int below = spot - config.window.row;
  const Mask odd = locate(below).odd_word;
  const Mask high = locate(below).high_word;
  const Plane& cells = board.blocked;
  const Bits first = select(high, select(odd, cells[3], cells[2]), select(odd, cells[1], cells[0]));
  const Bits next = select(high, select(odd, cells[0], cells[3]), select(odd, cells[2], cells[1]));
  const Int shift = (below >> lane_index_shift) & 31;
  const Bits window = first >> shift | (next + next) << (shift ^ 31);
  const Bits edges = (lane_guards >> 5) - 1 - spot;  // a guard is set where its distance is 0
  const Bits bodies = (window & config.window.neighbours) * config.window.gather_neighbours;
  const Bits walls = (edges & lane_guards) * config.window.gather_guards;
  return (bodies | walls) >> 28;
}

HWY_INLINE Int move_in(Bits word, Int time) { return (word >> ((time + time) & 30)) & 3; }

HWY_INLINE Int read_trail(const Trail& trail, Int time) {
  const Mask odd = has_bit(time, 16);
  const Mask second = has_bit(time, 32);
  const Bits low = select(second, select(odd, trail[3], trail[2]), select(odd, trail[1], trail[0]));
  const Bits high =
      select(second, select(odd, trail[7], trail[6]), select(odd, trail[5], trail[4]));
  return move_in(select(has_bit(time, 64), high, low), time);
}

HWY_INLINE Int extend_trail(Board& board, int seat, Int move) {
  LaneSnake& snake = board.snakes[seat];
  Trail& trail = snake.trail;
  const unsigned now = board.clock / 16;
  // When the head left the tail's cell, counted from the start of the present word. Nearly always
  // that is in one of the last three words.
  const Int time = board.clock % 16 + 1 + snake.stacked - snake.length;
  const Bits earlier = select(time < -16, trail[(now - 2) % 8], trail[(now - 1) % 8]);
  Int due = move_in(select(time < 0, earlier, trail[now % 8]), time);
  if (any(time < -32)) [[unlikely]]
    due = read_trail(trail, time + now * 16);
  const unsigned shift = board.clock % 16 * 2;
  trail[now % 8] = without(trail[now % 8], 3U << shift) | move << Int(shift);
  return due;
}

HWY_INLINE void end_turn(Board& board) {
  board.turn = board.turn + 1;
  ++board.clock;
}

HWY_INLINE Mask covers(const Board& board, const Setup& /*config*/, int seat, Int spot) {
  return holds(board.snakes[seat].body, spot);
}

HWY_INLINE Plane neighbours_of(const Plane& cells, const Setup& config) {
  const Int row = config.width;
  const Int rest = 32 - config.width;
  Plane near;
#pragma GCC unroll 4
  for (int word = 0; word < 4; ++word) {
    const Bits before = word > 0 ? cells[word - 1] : 0;
    const Bits after = word < 3 ? cells[word + 1] : 0;
    near[word] = without((cells[word] + cells[word]) | before >> 31, config.left_edge[word]) |
                 without(cells[word] >> 1 | after << 31, config.right_edge[word]) |
                 cells[word] << row | before >> rest | cells[word] >> row | after << rest;
  }
  return near;
}

HWY_INLINE bool place_heads(Board& board, const auto& config) {
  Plane heads{0, 0, 0, 0};
  Plane tails{0, 0, 0, 0};
  Plane blocked{0, 0, 0, 0};
  Bits shared = 0;
  for (const auto [seat, alive] : each_of(board.living, config)) {
    LaneSnake& snake = board.snakes[seat];
    const Plane head = plane_of(snake.head, alive);
    const Plane tail = plane_of(snake.tail, alive && tail_will_move(config, snake));
    shared = shared | (heads[0] & head[0]) | (heads[1] & head[1]) | (heads[2] & head[2]) |
             (heads[3] & head[3]);
    add(heads, head);
    add(tails, tail);
    remove(snake.body, tail);
    add(snake.body, head);
    add(blocked, snake.body);
  }
  remove(board.food, heads);
  if (any(shared != 0)) return false;
  board.blocked = blocked;
  board.claimed = neighbours_of(heads, config);
  add(board.claimed, blocked);
  add(board.claimed, tails);
  return true;
}

HWY_INLINE void erase_body(Board& board, const Setup& /*config*/, int seat, Mask mask) {
  Plane& body = board.snakes[seat].body;
  const Plane erased = only_if(mask, body);
  remove(board.blocked, erased);
  remove(body, erased);
}

HWY_INLINE void record_exit(Board& board, int seat, Int cause, Int by, Mask mask) {
  LaneSnake& snake = board.snakes[seat];
  snake.survived = select(mask, board.turn, snake.survived);
  snake.cause = select(mask, cause, snake.cause);
  snake.by = select(mask, by, snake.by);
}

HWY_INLINE void put_food(Board& board, Int spot, Mask mask) {
  add(board.food, plane_of(spot, mask));
}

HWY_INLINE void clear_food(Board& board, const Setup& /*config*/) { board.food = {0, 0, 0, 0}; }

HWY_INLINE void put_hazard(Board& board, Int spot, Mask mask) {
  add(board.hazards[0], plane_of(spot, mask));
  board.hazard_planes = std::max(board.hazard_planes, 1);
}
