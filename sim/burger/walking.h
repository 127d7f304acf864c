#pragma once

#include "sim/burger/state.h"

namespace agon::burger {

// The rules move walkers one px at a time. A steered walker always stands at a multiple of its
// speed, so the four steps of a tick go the same way and can be made as one.
static_assert(tile_px % steered_speed == 0 && turn_reach % steered_speed == 0);

// The way that a steered walker goes this tick, or none if it stays.
inline Way steered_way(const Level& level, Walker walker, Way wanted) {
  const int ahead = px_to_node(walker.at, walker.facing);
  const Way back = opposite(walker.facing);
  const bool turning = wanted != Way::none && wanted != walker.facing && wanted != back;
  if (ahead == 0) {
    const Node node = node_at(walker.at);
    if (level.joined(node, wanted)) return wanted;
    return turning && level.joined(node, walker.facing) ? walker.facing : Way::none;
  }
  if (!turning) return wanted;
  const int behind = tile_px - ahead;
  const bool just_passed =
      behind <= turn_reach && level.joined(node_at(moved(walker.at, back, behind)), wanted);
  return just_passed ? back : walker.facing;
}

inline void steer(const Level& level, Walker& walker, Way wanted) {
  const Way way = steered_way(level, walker, wanted);
  if (way == Way::none) return;
  walker.at = moved(walker.at, way, steered_speed);
  walker.facing = way;
}

// Each set of ways as a list, so that a choice among them needs no branch.
inline constexpr auto listed_ways = [] {
  std::array<FixedVector<Way, 4>, 16> lists;
  for (unsigned ways = 0; ways < lists.size(); ++ways) {
    for (const Way way : four_ways) {
      if ((ways & bit(way)) != 0) lists[ways].push_back(way);
    }
  }
  return lists;
}();

// The ways that an automatic enemy may take from a node: it turns back only at a dead end.
inline Ways onward_ways(const Level& level, Node node, Way facing) {
  const Ways onward = level.ways[node] & ~bit(opposite(facing));
  return onward != 0 ? onward : level.ways[node];
}

// The way that an automatic enemy takes from the node that it is on.
inline Way automatic_way(const Level& level, Walker enemy, Point chef, Stream& luck) {
  const Point at = enemy.at;
  const Ways options = onward_ways(level, node_at(at), enemy.facing);
  const int towards = int{chef.x < at.x} * bit(Way::left) | int{chef.y < at.y} * bit(Way::up) |
                      int{chef.x > at.x} * bit(Way::right) | int{chef.y > at.y} * bit(Way::down);
  const int chasing = int{luck.below(4) != 0} * (options & towards);
  const auto& choices = listed_ways[chasing != 0 ? chasing : options];
  assert(!choices.empty());
  return choices[luck.below(choices.size())];
}

[[gnu::always_inline]] inline void roam(const Level& level, Walker& enemy, Point chef,
                                        Stream& luck) {
  int left = enemy_speed;
  if (const int ahead = px_to_node(enemy.at, enemy.facing); ahead < left) {
    enemy.at = moved(enemy.at, enemy.facing, ahead);
    enemy.facing = automatic_way(level, enemy, chef, luck);
    left -= ahead;
  }
  enemy.at = moved(enemy.at, enemy.facing, left);
}

}  // namespace agon::burger
