#include "games/burger/bots/danger.h"

#include <ranges>

namespace agon::burger {

Danger::Danger(const View& view, Time horizon, bool ignore_egg)
    : level_(view.level), sight_(horizon + clearance) {
  arrival_.fill(never);
  for (const Enemy& enemy : view.enemies) {
    if (ignore_egg && enemy.steered) continue;
    if (enemy.on_foot()) add_walker(enemy);
    if (enemy.state == EnemyState::away) add_doors(view, enemy);
  }
}

void Danger::add_walker(const Enemy& enemy) {
  const Time waking = enemy.timer * tick_time;
  const auto head_for_node = [&](Way way) {
    const int px = px_to_node(enemy.at, way);
    spread(node_at(moved(enemy.at, way, px)), way, waking + walking_time(px, speed_of(enemy)),
           enemy);
  };
  head_for_node(enemy.facing);
  const Way back = opposite(enemy.facing);
  if (enemy.steered) head_for_node(back);

  // It still guards the node that it has just left.
  const int past = px_to_node(enemy.at, back);
  const Node left = node_at(moved(enemy.at, back, past));
  if (past < touch_reach && waking + clearance < arrival_[left])
    arrival_[left] = static_cast<std::int16_t>(waking + clearance);
}

void Danger::add_doors(const View& view, const Enemy& enemy) {
  for (const Tile door : level_.doors) {
    if (manhattan(point_of(door), view.chef.at) + enemy.timer * steered_speed >= door_clearance)
      spread(node_of(door), Way::up, enemy.timer * tick_time, enemy);
  }
}

void Danger::spread(Node start, Way heading, Time time, const Enemy& enemy) {
  std::array<std::int16_t, std::size_t{level_width} * level_height> queue;
  int queued = 0;
  const auto arrive = [&](Node node, Way way, Time when) {
    if (when >= arrival_[node] || when > sight_) return;
    arrival_[node] = static_cast<std::int16_t>(when);
    heading_[node] = way;
    queue[queued++] = static_cast<std::int16_t>(node);
  };
  const Time link = walking_time(tile_px, speed_of(enemy));
  arrive(start, heading, time);
  for (int done = 0; done < queued; ++done) {
    const Node node = queue[done];
    const Ways ways = enemy.steered ? level_.ways[node] : onward_ways(level_, node, heading_[node]);
    for (const Way way : listed_ways[ways])
      arrive(next_node(node, way), way, arrival_[node] + link);
  }
}

PerNode<std::int16_t> Danger::deadlines(const Nodes& nodes, Time horizon) const {
  PerNode<std::int16_t> deadlines;
  deadlines.fill(-1);
  for (const Node node : nodes) {
    if (last_on(node) >= horizon) deadlines[node] = static_cast<std::int16_t>(last_on(node));
  }
  for (bool changed = true; changed;) {
    changed = false;
    // Most escapes lead away from the chef, so from the far end this settles in a pass or two.
    for (const Node node : nodes | std::views::reverse) {
      for (const Way way : listed_ways[level_.ways[node]]) {
        const Time onward = deadlines[next_node(node, way)] - walking_time(tile_px);
        const Time deadline = std::min(onward, last_to_leave(node, way));
        if (deadline <= deadlines[node]) continue;
        deadlines[node] = static_cast<std::int16_t>(deadline);
        changed = true;
      }
    }
  }
  return deadlines;
}

}  // namespace agon::burger
