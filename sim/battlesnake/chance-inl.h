// The random events of a turn, included once for each storage: see single.h.

// Each draw of a turn has its own purpose. Stored replays rely on these numbers.
struct Purpose {
  static constexpr int food_chance = 0;
  static constexpr int shrink = 1;
  static constexpr int random_moves = 8;  // plus half the seat
  static constexpr int food_guess = 32;   // plus the guess
  static constexpr int food_pick = 64;    // plus the item
  static constexpr int limit = 1024;
};

// 32 random bits that depend only on the match's key, the turn and the purpose.
inline Bits draw(const Board& board, int purpose) {
  constexpr std::uint32_t odd = 0x9e3779b9;
  Bits bits = low_key(board) + board.turn * (odd * Purpose::limit) + odd * purpose;
  bits = (bits ^ (bits >> 16)) * 0x21f0aaadU + high_key(board);
  bits = (bits ^ (bits >> 15)) * 0x735a2d97U;
  return bits ^ (bits >> 15);
}

[[gnu::always_inline]] inline Mask fit_for_food(const Board& board, const Config& config,
                                                Int spot) {
  Mask unfit = either(blocked_at(board, spot), food_at(board, spot));
  for (const auto [seat, alive] : each_of(board.living, config)) {
    const auto& snake = board.snakes[seat];
    unfit = either(unfit, alive && either(snake.tail == spot, adjacent(config, snake.head, spot)));
  }
  return !unfit;
}

// Puts each item on the k-th cell that is fit for it. This is slow, but works on a crowded board.
[[gnu::noinline]] inline void add_food_by_counting(Board& board, const Config& config, Int wanted) {
  Int room = 0;
  for (int y = 0; y < config.height; ++y) {
    for (int x = 0; x < config.width; ++x) {
      room = room + one_if(fit_for_food(board, config, spot_at(config, x, y)));
    }
  }
  wanted = min(wanted, room);
  for (int item = 0; any(wanted > item); ++item) {
    Int to_skip = ((draw(board, Purpose::food_pick + item) >> 10) * (room - item)) >> 22;
    for (int y = 0; y < config.height; ++y) {
      for (int x = 0; x < config.width; ++x) {
        const Int spot = spot_at(config, x, y);
        const Mask fit = fit_for_food(board, config, spot);
        put_food(board, spot, fit && to_skip == 0 && wanted > item);
        to_skip = to_skip - one_if(fit);
      }
    }
  }
}

// Adds food on uniformly chosen cells, as much of it as there is room for.
inline void add_food(Board& board, const Config& config, Int wanted) {
  for (int guess = Purpose::food_guess; guess < Purpose::food_pick; ++guess) {
    const Bits bits = draw(board, guess);
    const Int spot = spot_at(config, ((bits & 0xffff) * config.width) >> 16,
                             ((bits >> 16) * config.height) >> 16);
    const Mask placed = wanted > 0 && fit_for_food(board, config, spot);
    put_food(board, spot, placed);
    wanted = wanted - one_if(placed);
    if (!any(wanted > 0)) return;
  }
  add_food_by_counting(board, config, wanted);
}

[[gnu::always_inline]] inline void spawn_food(Board& board, const Config& config) {
  const Int roll = draw(board, Purpose::food_chance) >> 8;
  const Mask lucky = roll < config.food_threshold;
  const Int shortfall = config.minimum_food - board.food_count;
  if (maybe(lucky || shortfall > 0)) add_food(board, config, max(shortfall, one_if(lucky)));
}

// Turns one side of royale's safe rectangle into hazard.
[[gnu::noinline]] inline void shrink(Board& board, const Config& config, Mask due) {
  auto& safe = board.safe;
  due = due && safe.left <= safe.right && safe.bottom <= safe.top;
  const Int side = draw(board, Purpose::shrink) >> 30;
  const Mask column = side < 2;
  const Int cells = 1 + select(column, safe.top - safe.bottom, safe.right - safe.left);
  const Int step = select(column, layout_of(config).north(), layout_of(config).east());
  Int spot = spot_at(config, select(side == 1, safe.right, safe.left),
                     select(side == 3, safe.top, safe.bottom));
  for (int done = 0; any(due && cells > done); ++done, spot = spot + step) {
    put_hazard(board, spot, due && cells > done && hazards_at(board, spot) == 0);
  }
  safe.left = safe.left + one_if(due && side == 0);
  safe.right = safe.right - one_if(due && side == 1);
  safe.bottom = safe.bottom + one_if(due && side == 2);
  safe.top = safe.top - one_if(due && side == 3);
}
