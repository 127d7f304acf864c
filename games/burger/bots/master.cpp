#include "games/burger/bots/master.h"

#include <utility>

#include "games/burger/bots/danger.h"

namespace agon::burger {
namespace {

// After this long without a point it stops waiting for riders, and peppers an egg that stands
// guard.
constexpr int held_up_ticks = 150;
constexpr Time cornered_time = 6 * tick_time;
constexpr int pepper_px = 48;

// The chef's routes that stay ahead of every enemy, and meet `deadline(node)` on each node.
Routes routes_ahead_of(const Danger& danger, const View& view, auto deadline) {
  return {view.level, view.chef,
          [&](Node node, Way way, int px) {
            return walking_time(px) <= danger.last_to_leave(node, way);
          },
          [&](Node node, int px) { return walking_time(px) <= deadline(node); }};
}

// Whether `last` is the one unpressed segment of a slice that an enemy may soon step onto.
bool rider_is_coming(const View& view, const Danger& danger, Node last) {
  for (const Slice& slice : view.slices) {
    if (!slice.carries(point_of(last)) || slice.pressed_count() != segments - 1) continue;
    const bool has_rider = std::ranges::any_of(view.enemies, [&](const Enemy& enemy) {
      return enemy.on_foot() && slice.carries(enemy.at);
    });
    const Node far_end = node_at(slice.at) + (slice.pressed[0] ? 0 : segments - 1);
    return !has_rider && danger.arrival(far_end) != never;
  }
  return false;
}

bool treat_is_in_reach(const View& view, const Routes& safe) {
  return view.treat &&
         safe.px(node_at(view.treat->at)) < view.treat->timer * steered_speed + touch_reach;
}

// The least that the nearest enemy can be from the chef after a move, on the axis that counts.
int room_after(const View& view, Way way) {
  Walker chef = view.chef;
  steer(view.level, chef, way);
  int room = Routes::unreached;
  for (const Enemy& enemy : view.enemies) {
    if (!enemy.on_foot() || enemy.timer > 1) continue;
    const int gap = std::max(apart(enemy.at.x, chef.at.x), apart(enemy.at.y, chef.at.y));
    room = std::min(room, gap - speed_of(enemy));
  }
  return room;
}

}  // namespace

Action Master::play(const View& view) {
  if (view.chef_seat == seat_) return play_chef(view);
  return {view.enemies[0].state == EnemyState::active ? cut_off_chef(view) : Way::none};
}

Action Master::play_chef(const View& view) {
  idle_ticks_ = std::exchange(score_, view.score) == view.score ? idle_ticks_ + 1 : 0;
  // A plan costs as much as a hundred ticks, so it is made only on nodes and halfway between them.
  const bool plan_is_due = way_ == Way::none
                               ? view.ticks_left % 2 == 0
                               : (view.chef.at.x + view.chef.at.y) % (tile_px / 2) == 0;
  if (plan_is_due) plan(view);

  const bool in_reach = room_after(view, way_) < touch_reach;
  if ((in_reach || cornered_) && view.peppers > 0 && !view.cloud) {
    if (const Enemy* enemy = enemy_near_chef(view, pepper_px)) {
      way_ = Way::none;
      cornered_ = false;
      idle_ticks_ = 0;
      return {way_towards(view.chef.at, enemy->at), /*pepper=*/true};
    }
  }
  if (in_reach)
    way_ = *std::ranges::max_element(four_ways, {}, [&](Way way) { return room_after(view, way); });
  return {way_};
}

void Master::plan(const View& view) {
  const Time horizon = parameters_.horizon * tick_time;
  const bool held_up = idle_ticks_ > held_up_ticks;
  const Danger danger(view, horizon, /*ignore_egg=*/held_up && view.peppers > 0 && !view.cloud);
  const auto last_on = [&](Node node) { return danger.last_on(node); };
  const Routes open = routes_ahead_of(danger, view, last_on);
  way_ = Way::none;
  cornered_ = true;
  if (open.nearest_first().empty()) return;

  // Safe routes give up none of the time that running for the best refuge would win.
  const Node refuge = *std::ranges::max_element(open.nearest_first(), {}, last_on);
  const Time free_until = std::min(last_on(refuge), horizon);
  const auto deadlines = danger.deadlines(open.nearest_first(), free_until);
  const Routes safe = routes_ahead_of(danger, view, [&](Node node) { return deadlines[node]; });
  cornered_ = free_until < cornered_time;

  if (treat_is_in_reach(view, safe)) {
    way_ = safe.first_way(node_at(view.treat->at));
  } else if (const Maybe<Node> goal = safe.nearest(segments_to_press(view))) {
    const bool may_wait = parameters_.riders && !held_up && safe.px(*goal) <= tile_px &&
                          walking_time(2 * tile_px) <= deadlines[*goal];
    if (!may_wait || !rider_is_coming(view, danger, *goal)) way_ = safe.first_way(*goal);
  } else {
    way_ = open.first_way(refuge);
  }
}

}  // namespace agon::burger
