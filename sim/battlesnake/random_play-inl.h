// Random play, included once for each storage: see interface-inl.h.

// The moves that hit a wall or a segment that will still be there.
[[gnu::always_inline]] inline Int blocked_moves(const auto& board, const Config& config, Int head) {
  if (has_blocked_around(config)) [[likely]]
    return blocked_around(board, config, head);
  Int blocked = 0;
#pragma GCC unroll 4
  for (int move = 0; move < 4; ++move) {
    blocked = blocked + only_if(blocked_at(board, beside(config, head, move)), move_bits[move]);
  }
  return blocked;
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
