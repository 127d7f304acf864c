// Spots and their neighbours. Like the other rules, this is included once for each storage, inside
// its namespace: see interface-inl.h.

inline Int spot_at(const Setup& config, Bits x, Bits y) {
  const Layout& layout = layout_of(config);
  return layout.origin + x * layout.east() + y * layout.north();
}

inline int spot_at(const Setup& config, Cell cell) {
  const Layout& layout = layout_of(config);
  return layout.origin + cell.x * layout.east() + cell.y * layout.north();
}

// Where a move leads on a board whose opposite edges join.
[[gnu::always_inline]] inline Int beside_wrapping(const Setup& config, Int spot, auto move) {
  const Layout& layout = layout_of(config);
  const Int next = spot + lookup(layout.steps, move);
  return next + only_if(off_board(config, next), lookup(layout.wraps, move));
}

// Where a move leads, which may be off the board unless that is wrapped.
[[gnu::always_inline]] inline Int beside(const auto& config, Int spot, auto move) {
  if (!config.wrapped) [[likely]]
    return spot + lookup(layout_of(config).steps, move);
  return wrapped_beside(config, spot, move);
}

// Whether the next move takes a snake off the cell of its tail, whatever that move is.
[[gnu::always_inline]] inline Mask tail_will_move(const auto& config, const auto& snake) {
  return config.constrictor ? Mask{} : snake.stacked == 0;
}
