// The random events of a turn, included once for each storage: see interface-inl.h.

// Each draw of a turn has its own purpose. Stored replays rely on these numbers.
struct Purpose {
  static constexpr int food = 0;
  static constexpr int shrink = 1;
  static constexpr int random_moves = 2;
  static constexpr int further_food = 3;  // plus the item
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

// More random bits from some that were drawn, with one multiplication. A product mixes upwards
// only, so callers use the high bits.
inline Bits remix(Bits bits) { return (bits ^ (bits >> 15)) * 0x2c1b3c6dU; }

// Uniform in 0..bound-1, to within bound / 2^22.
inline Int below(Bits bits, Int bound) { return ((bits >> 10) * bound) >> 22; }

// Here a cell is known by its number, y * width + x.
[[gnu::always_inline]] inline Mask unfit_for_food(const Board& board, const Setup& config,
                                                  Int cell) {
  return barred_to_food(board, config, spot_of_index(config, cell));
}

// A uniformly chosen cell that is fit for food, or -1, by counting them all.
[[gnu::noinline]] inline Int find_food_cell_by_counting(const Board& board, const Setup& config,
                                                        Bits bits) {
  const int cells = config.width * config.height;
  Int room = 0;
  for (int cell = 0; cell < cells; ++cell)
    room = room + one_if(!unfit_for_food(board, config, cell));
  Int to_skip = below(bits, room);
  Int found = -1;
  for (int cell = 0; cell < cells && any(room > 0); ++cell) {
    const Mask fit = !unfit_for_food(board, config, cell);
    found = select(fit && to_skip == 0, cell, found);
    to_skip = to_skip - one_if(fit);
  }
  return found;
}

// The same by guessing cells until one is fit, which is just as uniform and seldom takes more than
// a few guesses. After 30 the board must be nearly full, and counting ends the search for certain.
[[gnu::always_inline]] inline Int find_food_cell(const Board& board, const Setup& config, Bits bits,
                                                 Mask looking) {
  Int found = -1;
  for (int round = 0; round < 10; ++round) {
#pragma GCC unroll 3
    for (int guess = 0; guess < 3; ++guess) {
      const Int cell = below(bits, config.width * config.height);
      found = select(looking, cell, found);
      looking = looking && unfit_for_food(board, config, cell);
      if (!may_be_any(looking)) return found;
      bits = remix(bits);
    }
    if (!any(looking)) return found;
  }
  return select(looking, find_food_cell_by_counting(board, config, bits), found);
}

// Adds items one by one, for as long as there is room. `bits` place the first.
[[gnu::always_inline]] inline void add_food(Board& board, const Setup& config, Int wanted,
                                            Bits bits) {
  for (int purpose = Purpose::further_food;; bits = draw(board, purpose++)) {
    const Int cell = find_food_cell(board, config, bits, wanted > 0);
    const Mask found = cell > -1;
    if (may_be_any(found)) put_food(board, spot_of_index(config, cell), found);
    if (!any(found && wanted > 1)) return;
    wanted = only_if(found, wanted - 1);
  }
}

[[gnu::always_inline]] inline void spawn_food(Board& board, const Setup& config, Bits bits) {
  const Mask lucky = Int(bits >> 8) < config.food_threshold;
  const Int items = count_food(board, config.food_floor);
  if (may_be_any(items < config.food_floor) || may_be_any(lucky)) [[unlikely]]
    add_food(board, config, max(config.food_floor - items, one_if(lucky)), remix(bits));
}

// Turns one side of royale's safe rectangle into hazard.
[[gnu::noinline]] inline void shrink(Board& board, const Setup& config, Mask due) {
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
