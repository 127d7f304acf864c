// Random play, included once for each storage: see single.h.

// Picks evenly among the moves that hit neither a wall nor a segment that will still be there, or
// among all four if there is none. `roll` is 16 random bits.
[[gnu::always_inline]] inline Int random_safe_move(const auto& board, const Config& config,
                                                   int seat, Int roll) {
  const Int head = board.snakes[seat].head;
  const Int first = one_if(!blocked_at(board, beside(config, head, 0)));
  const Int second = first + one_if(!blocked_at(board, beside(config, head, 1)));
  const Int third = second + one_if(!blocked_at(board, beside(config, head, 2)));
  const Int open = third + one_if(!blocked_at(board, beside(config, head, 3)));
  const Bits pick = (roll * open) >> 16;
  // Sign bits, since a compiler would turn comparisons into branches that cannot be predicted.
  const Int move = 3 - ((pick - first) >> 31) - ((pick - second) >> 31) - ((pick - third) >> 31);
  return select(open == 0, roll >> 14, move);
}

using Moves = std::array<Int, max_snakes>;

// Random safe moves for all, drawn from the match's own luck.
[[gnu::always_inline]] inline void choose_random_moves(const Board& board, const Config& config,
                                                       Moves& moves) {
  for (const auto [seat, alive] : each_of(board.living, config)) {
    const Bits bits = draw(board, Purpose::random_moves + seat / 2);
    moves[seat] = random_safe_move(board, config, seat, seat % 2 == 0 ? bits >> 16 : bits & 0xffff);
  }
}
