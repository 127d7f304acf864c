#include "games/battlesnake/bots/chooser.h"

namespace agon::battlesnake {

FixedVector<Option, 4> Chooser::options(const View& view) const {
  const Snake& self = view.snakes[seat_];
  FixedVector<Option, 4> found;
  for (int move = 0; move < 4; ++move) {
    const int spot = single::beside(config_, self.head, move);
    const bool fed = single::food_at(view, spot);
    const int damage = fed ? 0 : single::hazards_at(view, spot) * config_.hazard_damage;
    if (single::blocked_at(view, spot) || (!fed && self.health - 1 - damage <= 0)) continue;
    Option& option = found.push_back({static_cast<Move>(move), spot, damage});
    for (const int seat : Seats{view.living}) {
      const Snake& rival = view.snakes[seat];
      if (seat == seat_ || rival.length < self.length) continue;
      for (int reply = 0; reply < 4; ++reply) {
        if (single::beside(config_, rival.head, reply) == spot) option.risky = true;
      }
    }
  }
  return found;
}

int Chooser::lead(const View& view) const {
  int longest = 0;
  for (const int seat : Seats{view.living}) {
    if (seat != seat_) longest = std::max<int>(longest, view.snakes[seat].length);
  }
  return view.snakes[seat_].length - longest;
}

}  // namespace agon::battlesnake
