// Spots and their neighbours. Like the other rules, this is included once for each storage, inside
// its namespace: see single.h.

inline Int spot_at(const Config& config, Bits x, Bits y) {
  const Layout& layout = layout_of(config);
  return layout.origin + x * layout.east() + y * layout.north();
}

// Where a move leads: off the board, unless that is wrapped.
[[gnu::always_inline]] inline Int beside(const Config& config, Int spot, auto move) {
  const Layout& layout = layout_of(config);
  const Int next = spot + lookup(layout.steps, move);
  if (!config.wrapped) [[likely]]
    return next;
  return next + select(off_board(config, next), lookup(layout.wraps, move), 0);
}

// Whether two spots are side by side, not counting wrapped edges.
inline Mask adjacent(const Config& config, Int a, Int b) {
  const Int distance = abs(a - b);
  return either(distance == layout_of(config).east(), distance == layout_of(config).north());
}
