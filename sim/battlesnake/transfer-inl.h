// Moves matches between States and the lanes of a batch. Included once for each Highway target,
// inside its namespace.

inline int lane_spot(const Config& config, int grid_spot) {
  return spot_at(config, config.cell_of[grid_spot]);
}

inline int grid_spot(const Config& config, const Int& spot, int lane) {
  const int index = in_lane(spot, lane) >> lane_index_shift;
  return spot_of(config, cell_at(index % config.width, index / config.width));
}

HWY_INLINE void add_cell(Plane& plane, int lane, int spot) {
  const int index = spot >> lane_index_shift;
  assert(index >= 0 && index < max_batch_cells);
  set_lane(plane[index / 32], lane, in_lane(plane[index / 32], lane) | 1 << index % 32);
}

inline int cell_in(const Plane& plane, int lane, int spot) {
  const int index = spot >> lane_index_shift;
  return in_lane(plane[index / 32], lane) >> index % 32 & 1;
}

HWY_INLINE void clear_plane(Plane& plane, int lane) {
#pragma GCC unroll 4
  for (Bits& word : plane) set_lane(word, lane, 0);
}

HWY_INLINE void clear_lane(Board& board, const Config& config, int lane) {
  clear_plane(board.blocked, lane);
  clear_plane(board.food, lane);
  for (int digit = 0; digit < board.hazard_planes; ++digit) clear_plane(board.hazards[digit], lane);
  for (int seat = 0; seat < config.seats; ++seat) clear_plane(board.snakes[seat].body, lane);
}

HWY_INLINE void set_luck(Board& board, int lane, Stream luck) {
  const auto [low, high] = std::bit_cast<std::array<std::int32_t, 2>>(luck);
  set_lane(board.low_key, lane, low);
  set_lane(board.high_key, lane, high);
}

HWY_INLINE void lay_segment(Board& board, int lane, int seat, int spot) {
  add_cell(board.blocked, lane, spot);
  add_cell(board.snakes[seat].body, lane, spot);
}

HWY_INLINE void lay_food(Board& board, int lane, int spot) { add_cell(board.food, lane, spot); }

inline void lay_hazard(Board& board, int lane, int spot) {
  assert(cell_in(board.hazards[0], lane, spot) == 0);
  add_cell(board.hazards[0], lane, spot);
  board.hazard_planes = std::max(board.hazard_planes, 1);
}

[[gnu::always_inline]] inline void noting_who_was_trapped(Board& /*board*/, const auto& /*config*/,
                                                          const auto* /*moves*/, auto judge) {
  judge();
}

// `batch_engine` gives no lanes to a map that acts.
inline void within_map_turn(Board& /*board*/, const Config& /*config*/, const auto* /*moves*/,
                            Chance /*chance*/, auto /*turn*/) {
  assert(false);
}

// Most of a Board is for seats that are not in use, and is never touched.
inline void empty_board(Board& board, const Config& config) {
  assert(config.width * config.height <= max_batch_cells);
  // Highway's NEON vectors are not zeroed by `= {}`.
  std::memset(static_cast<void*>(&board), 0, sizeof(LaneBoard));
  std::memset(static_cast<void*>(board.snakes.data()), 0, config.seats * sizeof(LaneSnake));
  board.hazard_planes = 0;
  board.clock = 0;
}

// For a struct that holds nothing but Ints.
template <class Ints>
void broadcast_first_lane(Ints& to, const Ints& from) {
  for (std::size_t offset = 0; offset < sizeof from; offset += sizeof(Int)) {
    std::int32_t first = 0;
    std::memcpy(&first, reinterpret_cast<const std::byte*>(&from) + offset, sizeof first);
    *reinterpret_cast<Int*>(reinterpret_cast<std::byte*>(&to) + offset) = first;
  }
}

inline void broadcast_first_lane(Board& to, const Board& from, const Config& config) {
  broadcast_first_lane<LaneBoard>(to, from);
  for (int seat = 0; seat < config.seats; ++seat) {
    broadcast_first_lane(to.snakes[seat], from.snakes[seat]);
  }
  to.hazard_planes = from.hazard_planes;
  to.clock = from.clock;
}

inline void load_body(Board& board, const Config& config, int lane, int seat, const State& state) {
  const Snake& from = state.snakes[seat];
  LaneSnake& snake = board.snakes[seat];
  set_lane(snake.head, lane, lane_spot(config, from.head));
  set_lane(snake.tail, lane, lane_spot(config, from.tail));
  set_lane(snake.length, lane, from.length);
  set_lane(snake.stacked, lane, from.stacked);
  int spot = from.tail;
  for (unsigned time = board.clock + 1 + from.stacked - from.length; time != board.clock; ++time) {
    const int move = single::trail_at(state, spot);
    Bits& word = snake.trail[time / 16 % 8];
    set_lane(word, lane, in_lane(word, lane) | move << time % 16 * 2);
    if (single::blocked_at(state, spot)) lay_segment(board, lane, seat, lane_spot(config, spot));
    spot = single::beside(config, spot, move);
  }
  assert(spot == from.head);
  lay_segment(board, lane, seat, lane_spot(config, from.head));
}

// The lane must still be empty.
inline void load(Board& board, const Config& config, int lane, const State& state) {
  for (int seat = 0; seat < config.seats; ++seat) {
    set_lane(board.snakes[seat].health, lane, state.snakes[seat].health);
    if (is_alive(state, seat)) load_body(board, config, lane, seat, state);
  }
  for (int spot = 0; spot < config.grid_size; ++spot) {
    if (single::food_at(state, spot)) lay_food(board, lane, lane_spot(config, spot));
    for (int digit = 0, depth = single::hazards_at(state, spot); depth != 0; ++digit, depth /= 2) {
      if (depth % 2 != 0) add_cell(board.hazards[digit], lane, lane_spot(config, spot));
      board.hazard_planes = std::max(board.hazard_planes, digit + 1);
    }
  }
  set_luck(board, lane, state.luck);
  set_lane(board.turn, lane, state.turn);
  set_lane(board.living, lane, static_cast<int>(state.living));
  set_lane(board.until_shrink, lane, state.until_shrink);
  set_lane(board.safe.left, lane, state.safe.left);
  set_lane(board.safe.right, lane, state.safe.right);
  set_lane(board.safe.bottom, lane, state.safe.bottom);
  set_lane(board.safe.top, lane, state.safe.top);
}

inline void store_body(const Board& board, const Config& config, int lane, int seat, State& state) {
  const LaneSnake& from = board.snakes[seat];
  Snake& snake = state.snakes[seat];
  snake.head = grid_spot(config, from.head, lane);
  snake.tail = grid_spot(config, from.tail, lane);
  snake.length = in_lane(from.length, lane);
  snake.stacked = in_lane(from.stacked, lane);
  int spot = snake.tail;
  for (int age = snake.length - snake.stacked - 1; age > 0; --age) {
    const int move = in_lane(read_trail(from.trail, board.clock - age), lane);
    state.cells[spot] |= move << trail_shift;
    spot = single::beside(config, spot, move);
  }
  assert(spot == snake.head);
}

// `state` is the one that was loaded into the lane.
inline void store(const Board& board, const Config& config, int lane, State& state) {
  for (int spot = 0; spot < config.grid_size; ++spot) {
    if (single::off_board(config, spot)) continue;
    const int place = lane_spot(config, spot);
    int cell = cell_in(board.blocked, lane, place) * blocked_bit +
               cell_in(board.food, lane, place) * food_bit;
    for (int digit = 0; digit < board.hazard_planes; ++digit) {
      cell += cell_in(board.hazards[digit], lane, place) << (hazard_shift + digit);
    }
    state.cells[spot] = cell;
  }
  const Seats loaded{state.living};
  state.living = in_lane(board.living, lane);
  for (int seat = 0; seat < config.seats; ++seat) {
    const LaneSnake& snake = board.snakes[seat];
    state.snakes[seat].health = in_lane(snake.health, lane);
    if (is_alive(state, seat)) {
      store_body(board, config, lane, seat, state);
    } else if (loaded.contains(seat)) {
      state.exits[seat] = {in_lane(snake.survived, lane),
                           static_cast<Cause>(in_lane(snake.cause, lane)),
                           static_cast<std::int8_t>(in_lane(snake.by, lane))};
    }
  }
  state.turn = in_lane(board.turn, lane);
  state.food_count = in_lane(count_food(board, max_cells), lane);
  state.until_shrink = in_lane(board.until_shrink, lane);
  state.safe.left = static_cast<std::int8_t>(in_lane(board.safe.left, lane));
  state.safe.right = static_cast<std::int8_t>(in_lane(board.safe.right, lane));
  state.safe.bottom = static_cast<std::int8_t>(in_lane(board.safe.bottom, lane));
  state.safe.top = static_cast<std::int8_t>(in_lane(board.safe.top, lane));
}
