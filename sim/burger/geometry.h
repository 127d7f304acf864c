#pragma once

#include <array>
#include <cstdint>

#include "sim/core/cell.h"
#include "sim/core/fields.h"

namespace agon::burger {

inline constexpr int level_width = 23;
inline constexpr int level_height = 16;
inline constexpr int tile_px = 32;

using Tile = Cell;
using Point = Cell;  // in px

enum class Way : std::uint8_t { none, left, up, right, down };
constexpr auto names_of(Way) { return name_list("none", "left", "up", "right", "down"); }

inline constexpr std::array four_ways{Way::left, Way::up, Way::right, Way::down};

// A set of ways, one bit each.
using Ways = std::uint8_t;

namespace detail {
inline constexpr std::array<Ways, 5> bits{0, 1, 2, 4, 8};
inline constexpr std::array<std::int8_t, 5> dx{0, -1, 0, 1, 0};
inline constexpr std::array<std::int8_t, 5> dy{0, 0, -1, 0, 1};
inline constexpr std::array opposites{Way::none, Way::right, Way::down, Way::left, Way::up};
}  // namespace detail

constexpr Ways bit(Way way) { return detail::bits[static_cast<int>(way)]; }
constexpr int dx(Way way) { return detail::dx[static_cast<int>(way)]; }
constexpr int dy(Way way) { return detail::dy[static_cast<int>(way)]; }
constexpr Way opposite(Way way) { return detail::opposites[static_cast<int>(way)]; }

constexpr Point moved(Point from, Way way, int px) {
  return cell_at(from.x + dx(way) * px, from.y + dy(way) * px);
}

constexpr int apart(int a, int b) { return a < b ? b - a : a - b; }
constexpr int manhattan(Point a, Point b) { return apart(a.x, b.x) + apart(a.y, b.y); }

// Whether two points are less than `px` apart on both axes.
constexpr bool near(Point a, Point b, int px) {
  const auto within = [px](int gap) { return static_cast<unsigned>(gap + px - 1) < 2U * px - 1; };
  return (int{within(a.x - b.x)} & int{within(a.y - b.y)}) != 0;
}

// Tiles are the nodes of the graph that everyone walks on. A row takes 32 numbers, of which 23 are
// used, so that a point finds its node with a mask and a shift.
using Node = int;
inline constexpr int row_nodes = 32;
template <class T>
using PerNode = std::array<T, std::size_t{row_nodes} * level_height>;

static_assert(row_nodes == tile_px && tile_px == 1 << 5 && level_width <= row_nodes);

constexpr Node node_of(Tile tile) { return tile.y * row_nodes + tile.x; }
constexpr Node next_node(Node node, Way way) { return node + dx(way) + dy(way) * row_nodes; }
// The node at `point`, or the one to the left of it or above it.
constexpr Node node_at(Point point) { return (point.y & -tile_px) + (point.x >> 5); }
constexpr Point point_of(Node node) { return cell_at(node % row_nodes * tile_px, node & -tile_px); }
constexpr Point point_of(Tile tile) { return point_of(node_of(tile)); }

// How far a point of the graph is from the next node in `way`, which runs along its link. It is 0
// on a node.
constexpr int px_to_node(Point point, Way way) {
  return -(dx(way) + dy(way)) * (point.x + point.y) & (tile_px - 1);
}

}  // namespace agon::burger
