#pragma once

#include "sim/burger/level.h"

// Between the two halves of parse_level: reading the lines, and checking that they make a level.
namespace agon::burger {

struct DraftSlice {
  SliceKind kind = SliceKind::top;
  Tile tile;
  int line = 0;
};

// What the file holds besides the parts that go straight into the Level.
struct Draft {
  std::array<int, level_height> row_lines{};
  FixedVector<DraftSlice, slice_limit> slices;
};

template <class... Parts>
Problem at_line(int line, const Parts&... parts) {
  return Problem("line ", line, ": ", parts...);
}

// Works out the level's ways, columns and slices.
Problem complete_level(Draft& draft, Level& level);

}  // namespace agon::burger
