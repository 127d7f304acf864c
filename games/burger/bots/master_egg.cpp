#include "games/burger/bots/master.h"
#include "games/burger/bots/routes.h"

namespace agon::burger {
namespace {

constexpr int pounce_px = 56;

// Heads for the earliest node of the chef's route to his next segment that it can reach first.
Way way_to_meet(const View& view, const Enemy& egg) {
  const Routes own(view.level, egg);
  if (manhattan(egg.at, view.chef.at) < pounce_px) return way_to_walker(own, egg, view.chef);
  const Routes his(view.level, view.chef);
  const Maybe<Node> goal = his.nearest(segments_to_press(view));
  if (!goal) return way_to_walker(own, egg, view.chef);
  Node meeting = *goal;
  for (Node node = *goal; his.px(node) >= tile_px && own.px(node) <= his.px(node);
       node = next_node(node, opposite(his.last_way(node)))) {
    meeting = node;
  }
  return own.first_way(meeting);
}

// Whether a step would put the egg on a slice that the chef is about to drop.
bool steps_into_trap(const View& view, const Enemy& egg, Way way) {
  return std::ranges::any_of(view.slices, [&](const Slice& slice) {
    return slice.carries(view.chef.at) && slice.pressed_count() == segments - 1 &&
           !slice.carries(egg.at) && slice.carries(moved(egg.at, way, tile_px / 2));
  });
}

}  // namespace

Way cut_off_chef(const View& view) {
  const Enemy& egg = view.enemies[0];
  if ((egg.at.x + egg.at.y) % (tile_px / 2) != 0) return egg.facing;
  const Way way = way_to_meet(view, egg);
  return steps_into_trap(view, egg, way) ? Way::none : way;
}

}  // namespace agon::burger
