#include "games/burger/bots/routes.h"

#include <utility>

namespace agon::burger {

Routes::Routes(const Level& level, Walker from)
    : Routes(
          level, from, [](Node, Way, int) { return true; }, [](Node, int) { return true; }) {}

Nodes segments_to_press(const View& view) {
  Nodes nodes;
  int last_column = -1;
  for (const Slice& slice : view.slices) {
    if (std::exchange(last_column, slice.column) == slice.column) continue;
    const Column& column = view.level.columns[slice.column];
    const int least_y = slice.at.y + (slice.state == SliceState::falling ? 1 : 0);
    const auto* stop =
        std::ranges::find_if(column.stops, [&](int row) { return row * tile_px >= least_y; });
    if (stop == column.stops.end()) continue;
    for (int segment = 0; segment < segments; ++segment) {
      if (!slice.pressed[segment])
        nodes.push_back(static_cast<std::int16_t>(node_of(cell_at(column.x + segment, *stop))));
    }
  }
  return nodes;
}

Way way_towards(Point from, Point to) {
  if (apart(from.x, to.x) >= apart(from.y, to.y)) return to.x < from.x ? Way::left : Way::right;
  return to.y < from.y ? Way::up : Way::down;
}

Way way_to_walker(const Routes& routes, Walker from, Walker to) {
  const bool in_line = from.at.x == to.at.x || from.at.y == to.at.y;
  if (in_line && manhattan(from.at, to.at) < tile_px) return way_towards(from.at, to.at);
  Way best = Way::none;
  int least_px = Routes::unreached;
  for (const Way side : {to.facing, opposite(to.facing)}) {
    const int beyond = px_to_node(to.at, side);
    const Node end = node_at(moved(to.at, side, beyond));
    if (routes.px(end) + beyond >= least_px) continue;
    least_px = routes.px(end) + beyond;
    best = routes.first_way(end);
  }
  return best;
}

const Enemy* enemy_near_chef(const View& view, int px) {
  const Enemy* nearest = nullptr;
  for (const Enemy& enemy : view.enemies) {
    if (enemy.state != EnemyState::active || !near(enemy.at, view.chef.at, px)) continue;
    if (nearest == nullptr ||
        manhattan(enemy.at, view.chef.at) < manhattan(nearest->at, view.chef.at)) {
      nearest = &enemy;
    }
  }
  return nearest;
}

}  // namespace agon::burger
