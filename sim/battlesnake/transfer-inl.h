// Moves matches between States and the lanes of a batch. Included once for each Highway target,
// inside its namespace.

inline Int lane_spot(const Config& config, int grid_spot) {
  return spot_at(config, config.cell_of[grid_spot].x, config.cell_of[grid_spot].y);
}

inline int grid_spot(const Config& config, Int spot, int lane) {
  const int index = in_lane(spot >> lane_index_shift, lane);
  return spot_of(config, cell_at(index % config.width, index / config.width));
}

// Most of a Board is for seats that are not in use.
inline void copy_board(Board& to, const Board& from, const Config& config) {
  static_cast<Table&>(to) = from;
  std::copy_n(from.snakes.begin(), config.seats, to.snakes.begin());
}

inline void load_body(Board& board, const Config& config, const State& state, int seat, Mask mask) {
  const Snake& from = state.snakes[seat];
  LaneSnake& snake = board.snakes[seat];
  snake.head = select(mask, lane_spot(config, from.head), snake.head);
  snake.tail = select(mask, lane_spot(config, from.tail), snake.tail);
  snake.length = select(mask, from.length, snake.length);
  snake.stacked = select(mask, from.stacked, snake.stacked);
  int spot = from.tail;
  for (int age = from.length - from.stacked - 1; age > 0; --age) {
    const int move = single::trail_at(state, spot);
    write_trail(snake.trail, board.clock - age, move, mask);
    if (single::blocked_at(state, spot))
      block(board, seat, plane_of(lane_spot(config, spot), mask));
    spot = single::beside(config, spot, move);
  }
  place_head(board, seat, mask);
}

inline void load(Board& board, const Config& config, const State& state, Mask mask) {
  clear_board(board, config, mask);
  for (int seat = 0; seat < config.seats; ++seat) {
    LaneSnake& snake = board.snakes[seat];
    snake.health = select(mask, state.snakes[seat].health, snake.health);
    if (is_alive(state, seat)) load_body(board, config, state, seat, mask);
  }
  for (int spot = 0; spot < config.grid_size; ++spot) {
    if (single::food_at(state, spot)) put_food(board, lane_spot(config, spot), mask);
    const int depth = single::hazards_at(state, spot);
    if (depth > 0) put_hazard(board, lane_spot(config, spot), mask, depth);
  }
  set_luck(board, state.luck, mask);
  board.turn = select(mask, state.turn, board.turn);
  board.living = select(mask, state.living, board.living);
  board.until_shrink = select(mask, state.until_shrink, board.until_shrink);
  board.safe = {select(mask, state.safe.left, board.safe.left),
                select(mask, state.safe.right, board.safe.right),
                select(mask, state.safe.bottom, board.safe.bottom),
                select(mask, state.safe.top, board.safe.top)};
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
}

// `state` is the one that was loaded into the lane.
inline void store(const Board& board, const Config& config, int lane, State& state) {
  for (int spot = 0; spot < config.grid_size; ++spot) {
    if (single::off_board(config, spot)) continue;
    const Int place = lane_spot(config, spot);
    state.cells[spot] = in_lane(only_if(blocked_at(board, place), blocked_bit) |
                                    only_if(food_at(board, place), food_bit) |
                                    hazards_at(board, place) << hazard_shift,
                                lane);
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
  state.food_count = in_lane(board.food_count, lane);
  state.until_shrink = in_lane(board.until_shrink, lane);
  state.safe.left = static_cast<std::int8_t>(in_lane(board.safe.left, lane));
  state.safe.right = static_cast<std::int8_t>(in_lane(board.safe.right, lane));
  state.safe.bottom = static_cast<std::int8_t>(in_lane(board.safe.bottom, lane));
  state.safe.top = static_cast<std::int8_t>(in_lane(board.safe.top, lane));
}
