// Random play, included once for each storage: see interface-inl.h.

// The set of moves that lead to a spot that is `bad`.
[[gnu::always_inline]] inline Int moves_onto(const Config& config, Int head, auto bad) {
  Int moves = 0;
#pragma GCC unroll 4
  for (int move = 0; move < 4; ++move) {
    moves = moves + only_if(bad(beside(config, head, move)), move_bits[move]);
  }
  return moves;
}

[[gnu::noinline]] inline Int blocked_moves_on_any_map(const auto& board, const Config& config,
                                                      Int head) {
  return moves_onto(config, head, [&](Int spot) {
    const Mask blocked = blocked_at(board, spot);
    if (config.deadly_depth == 0) return blocked;
    return blocked || (hazards_at(board, spot) >= config.deadly_depth && !food_at(board, spot));
  });
}

// The moves that hit a wall, a segment that will still be there, or a map's deadly hazards. The two
// common kinds of board are inlined.
[[gnu::always_inline]] inline Int blocked_moves(const auto& board, const Config& config, Int head) {
  if (has_blocked_around(config)) [[likely]]
    return blocked_around(board, config, head);
  if (!config.wrapped || config.deadly_depth != 0) [[unlikely]]
    return blocked_moves_on_any_map(board, config, head);
  return moves_onto(config, head, [&](Int spot) { return blocked_at(board, spot); });
}

// Picks evenly among the other moves, or among all four if there is none. `roll` is 16 random bits.
[[gnu::always_inline]] inline Int random_safe_move(const auto& board, const Config& config,
                                                   int seat, Int roll) {
  const Bits picks =
      lookup(picks_of_three, (roll + roll + roll) >> 16) | lookup(picks_of_four, roll >> 14);
  const Int blocked = blocked_moves(board, config, board.snakes[seat].head);
  return (picks >> (blocked + blocked)) & 3;
}

using Moves = std::array<Int, max_snakes>;

// Random safe moves for all, drawn from the match's own luck.
[[gnu::always_inline]] inline void choose_random_moves(const Board& board, const Config& config,
                                                       Moves& moves) {
  const Bits bits = draw(board, Purpose::random_moves);
  for (const auto [seat, alive] : each_of(board.living, config)) {
    moves[seat] =
        random_safe_move(board, config, seat, remix(bits * (0x9e3779b9U * 2 * seat + 1)) >> 16);
  }
}
