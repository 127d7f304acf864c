#pragma once

#include <span>
#include <string_view>

#include "sim/burger/geometry.h"
#include "sim/core/problem.h"

namespace agon::burger {

inline constexpr int level_count = 6;
inline constexpr int column_limit = 6;
inline constexpr int slice_limit = 40;
inline constexpr int segments = 4;

enum class SliceKind : std::uint8_t { top, lettuce, tomato, cheese, meat, bottom };
constexpr auto names_of(SliceKind) {
  return name_list("top", "lettuce", "tomato", "cheese", "meat", "bottom");
}

// Where the slices of one burger fall, in tiles.
struct Column {
  std::int8_t x = 0;
  FixedVector<std::int8_t, level_height / 2> stops;  // rows of floor, from the top slice down
  std::int8_t plate = 0;

  [[nodiscard]] constexpr bool stops_at(int row) const {
    return std::ranges::find(stops, row) != stops.end();
  }

  static constexpr void fields(auto&& field) {
    field("x", &Column::x);
    field("stops", &Column::stops);
    field("plate", &Column::plate);
  }
};

struct SliceStart {
  SliceKind kind = SliceKind::top;
  std::uint8_t column = 0;
  Tile tile;
};

struct Level {
  FixedString<40> name;
  std::array<FixedString<level_width>, level_height> grid;
  Tile chef;
  Tile treat;
  FixedVector<Tile, 4> doors;
  FixedVector<Column, column_limit> columns;  // left to right, then top to bottom

  FixedVector<SliceStart, slice_limit> slices;  // column by column, each from the top
  PerNode<Ways> ways{};                         // to the joined neighbours

  // Off the grid, everything is empty.
  [[nodiscard]] constexpr char tile(int x, int y) const {
    return x >= 0 && x < level_width && y >= 0 && y < level_height ? grid[y][x] : '.';
  }
  [[nodiscard]] constexpr bool floor(int x, int y) const {
    return tile(x, y) == '=' || tile(x, y) == '+';
  }
  [[nodiscard]] constexpr bool ladder(int x, int y) const {
    return tile(x, y) == 'H' || tile(x, y) == '+';
  }
  [[nodiscard]] constexpr bool joined(Node node, Way way) const {
    return (ways[node] & bit(way)) != 0;
  }

  static constexpr void fields(auto&& field) {
    field("name", &Level::name);
    field("grid", &Level::grid);
    field("chef", &Level::chef);
    field("treat", &Level::treat);
    field("doors", &Level::doors);
    field("columns", &Level::columns);
  }
};

// Reads a level file, which may be any bytes. A problem begins with "line N: ".
Problem parse_level(std::string_view text, Level& level);

std::span<const std::string_view, level_count> built_in_level_files();

}  // namespace agon::burger
