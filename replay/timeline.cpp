#include "replay/timeline.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace agon {

Timeline::Timeline(const Replay& replay) : Playback(replay) {
  std::vector<Outcome> outcomes;
  for (int seat = 0; seat < replay.seats(); ++seat) outcomes.push_back(simulation().outcome(seat));
  std::span<const Forfeit> forfeits = replay.forfeits;
  Seats forfeited;
  while (step()) {
    for (; !forfeits.empty() && forfeits.front().tick < tick(); forfeits = forfeits.subspan(1)) {
      moments_.push_back({tick(), forfeits.front().seat, &forfeits.front().fault});
      forfeited.add(forfeits.front().seat);
    }
    const Seats acting = simulation().acting();
    for (const int seat : acted().without(forfeited)) {
      const Outcome before = std::exchange(outcomes[seat], simulation().outcome(seat));
      const bool fell =
          !std::ranges::equal(outcomes[seat].merit, before.merit, std::greater_equal{});
      if (fell || !acting.contains(seat)) moments_.push_back({tick(), seat});
    }
  }
  for (const Mark& mark : replay.marks) moments_.push_back({mark.tick, mark.seat, nullptr, &mark});
  std::ranges::stable_sort(moments_, {}, &Moment::tick);
  ends_as_recorded_ = simulation().hash() == replay.hash;
  seek(0);
}

}  // namespace agon
