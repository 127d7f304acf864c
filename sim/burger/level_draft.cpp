#include "sim/burger/level_draft.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace agon::burger {
namespace {

void join_tiles(Level& level) {
  for (int y = 0; y < level_height; ++y) {
    for (int x = 0; x < level_width; ++x) {
      for (const Way way : four_ways) {
        const bool joined = dx(way) != 0 ? level.floor(x, y) && level.floor(x + dx(way), y)
                                         : level.ladder(x, y) && level.ladder(x, y + dy(way));
        if (joined) level.ways[node_of(cell_at(x, y))] |= bit(way);
      }
    }
  }
}

void mark_reached(const Level& level, Node node, PerNode<bool>& reached) {
  if (std::exchange(reached[node], true)) return;
  for (const Way way : four_ways) {
    if (level.joined(node, way)) mark_reached(level, next_node(node, way), reached);
  }
}

Problem check_reach(const Draft& draft, const Level& level) {
  PerNode<bool> reached{};
  mark_reached(level, node_of(level.chef), reached);
  for (int y = 0; y < level_height; ++y) {
    for (int x = 0; x < level_width; ++x) {
      if ((level.floor(x, y) || level.ladder(x, y)) && !reached[node_of(cell_at(x, y))]) {
        return at_line(draft.row_lines[y], "the chef cannot reach tile ", x, " ", y,
                       ". Join it to the rest: a ladder meets a floor only at a +.");
      }
    }
  }
  return {};
}

bool four_tiles_of(std::string_view kinds, const Level& level, int x, int y) {
  for (int segment = 0; segment < segments; ++segment) {
    if (kinds.find(level.tile(x + segment, y)) == std::string_view::npos) return false;
  }
  return true;
}

bool is_stop(const Level& level, int x, int y) { return four_tiles_of("=+", level, x, y); }

// Follows a top slice down to its plate.
Problem trace_column(const DraftSlice& top, const Level& level, Column& column) {
  column.x = static_cast<std::int8_t>(top.tile.x);
  for (auto y = static_cast<std::int8_t>(top.tile.y); y < level_height; ++y) {
    const bool plate = four_tiles_of("_", level, column.x, y);
    if (!plate && !is_stop(level, column.x, y)) continue;
    if (column.stops_at(y - 1)) {
      return at_line(top.line, "this column stops at rows ", y - 1, " and ", y,
                     ", but its floors and its plate must be 2 or more rows apart.");
    }
    if (plate) {
      column.plate = y;
      return {};
    }
    column.stops.push_back(y);
  }
  return at_line(top.line, "this column has no plate. Put ____ below its last floor, at X ",
                 column.x, " to ", column.x + segments - 1, ".");
}

Problem add_column(const DraftSlice& top, Level& level) {
  if (level.columns.full())
    return at_line(top.line, "this slice begins a seventh column, but a level has at most 6.");
  Column column;
  if (Problem problem = trace_column(top, level, column)) return problem;
  for (const Column& other : level.columns) {
    if (apart(column.x, other.x) < segments && column.stops[0] <= other.plate &&
        other.stops[0] <= column.plate) {
      return at_line(top.line, "the column at X ", column.x, " overlaps the one at X ", other.x,
                     ". A slice is 4 tiles wide.");
    }
  }
  if (top.kind != SliceKind::top)
    return at_line(top.line, "this is the highest slice of its column, so it must be `top`.");
  level.columns.push_back(column);
  return {};
}

Problem add_slices(Draft& draft, Level& level) {
  std::ranges::sort(draft.slices, {}, [](const DraftSlice& slice) {
    return std::tuple(slice.tile.x, slice.tile.y, slice.line);
  });
  const auto in_last_column = [&](const DraftSlice& slice) {
    return !level.columns.empty() && slice.tile.x == level.columns.back().x &&
           slice.tile.y < level.columns.back().plate;
  };
  for (int index = 0; index < draft.slices.size(); ++index) {
    const DraftSlice& slice = draft.slices[index];
    if (!is_stop(level, slice.tile.x, slice.tile.y)) {
      return at_line(slice.line, "the slice is not on a stop. Tiles ", slice.tile.x, " to ",
                     slice.tile.x + segments - 1, " of row ", slice.tile.y, " must be = or +.");
    }
    if (!in_last_column(slice)) {
      if (Problem problem = add_column(slice, level)) return problem;
    } else if (const DraftSlice& above = draft.slices[index - 1]; above.tile == slice.tile) {
      return at_line(slice.line, "the slice of line ", above.line, " is already on this stop.");
    }
    const auto column = static_cast<std::uint8_t>(level.columns.size() - 1);
    level.slices.push_back({slice.kind, column, slice.tile});
  }
  return {};
}

Problem check_bottoms(const Draft& draft, const Level& level) {
  for (int index = 0; index < level.slices.size(); ++index) {
    const SliceStart& slice = level.slices[index];
    const bool lowest =
        index + 1 == level.slices.size() || level.slices[index + 1].column != slice.column;
    if (lowest && slice.kind != SliceKind::bottom) {
      return at_line(draft.slices[index].line,
                     "this is the lowest slice of its column, so it must be `bottom`.");
    }
  }
  return {};
}

}  // namespace

Problem complete_level(Draft& draft, Level& level) {
  join_tiles(level);
  if (Problem problem = add_slices(draft, level)) return problem;
  if (Problem problem = check_bottoms(draft, level)) return problem;
  return check_reach(draft, level);
}

}  // namespace agon::burger
