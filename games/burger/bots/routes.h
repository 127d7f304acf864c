#pragma once

#include "sim/burger/walking.h"

namespace agon::burger {

using Nodes = FixedVector<std::int16_t, level_width * level_height>;

// Shortest routes from one walker to every node that it can reach.
class Routes {
 public:
  static constexpr int unreached = 0x7fff;

  Routes(const Level& level, Walker from);

  // Keeps to routes on which `may_leave(node, way, px)` and `may_enter(node, px)` always hold,
  // `px` being the length of the route up to that node.
  Routes(const Level& level, Walker from, auto may_leave, auto may_enter) {
    px_.fill(unreached);
    const auto reach = [&](Node node, int px, Way first, Way last) {
      if (px_[node] != unreached || !may_enter(node, px)) return;
      px_[node] = static_cast<std::int16_t>(px);
      first_[node] = first;
      last_[node] = last;
      nodes_.push_back(static_cast<std::int16_t>(node));
    };
    const bool on_node = px_to_node(from.at, from.facing) == 0;
    const bool past_halfway = px_to_node(from.at, from.facing) <= tile_px / 2;
    const Way nearer = past_halfway ? from.facing : opposite(from.facing);
    for (const Way way : {nearer, opposite(nearer)}) {
      const int px = px_to_node(from.at, way);
      const Way step = on_node ? Way::none : way;
      reach(node_at(moved(from.at, way, px)), px, step, step);
    }
    // The list grows as it is read: it is the search's queue.
    for (int done = 0; done < nodes_.size();) {
      const Node node = nodes_[done++];
      for (const Way way : listed_ways[level.ways[node] & ~bit(opposite(last_[node]))]) {
        if (!may_leave(node, way, px_[node])) continue;
        const Way first = first_[node] == Way::none ? way : first_[node];
        reach(next_node(node, way), px_[node] + tile_px, first, way);
      }
    }
  }

  [[nodiscard]] const Nodes& nearest_first() const { return nodes_; }
  [[nodiscard]] bool reaches(Node node) const { return px_[node] != unreached; }
  [[nodiscard]] int px(Node node) const { return px_[node]; }

  // Of the route to a node that is reached. They are none if the walker is on it.
  [[nodiscard]] Way first_way(Node node) const { return first_[node]; }
  [[nodiscard]] Way last_way(Node node) const { return last_[node]; }

  [[nodiscard]] Maybe<Node> nearest(const Nodes& goals) const {
    const auto* goal = std::ranges::min_element(goals, {}, [&](Node node) { return px_[node]; });
    if (goal == goals.end() || !reaches(*goal)) return {};
    return *goal;
  }

 private:
  Nodes nodes_;
  PerNode<std::int16_t> px_;
  PerNode<Way> first_;
  PerNode<Way> last_;
};

// The unpressed segments of each column's highest slice, whose fall moves all the others. For one
// that is falling, they are the places where it will next stop.
Nodes segments_to_press(const View& view);

// The way in which `to` lies, along the axis on which it is further off.
Way way_towards(Point from, Point to);

// The first way of the shortest route to another walker.
Way way_to_walker(const Routes& routes, Walker from, Walker to);

// The nearest active enemy, if one is less than `px` from the chef on both axes.
const Enemy* enemy_near_chef(const View& view, int px);

}  // namespace agon::burger
