#include "replay/replay.h"

#include "runtime/actions.h"

namespace agon {
namespace {

void require(bool holds, std::string_view flaw) {
  if (!holds) throw damaged_replay(flaw);
}

template <class Timed>
bool in_order_within(const std::vector<Timed>& items, int end) {
  return std::ranges::is_sorted(items, {}, &Timed::tick) &&
         (items.empty() || (items.front().tick >= 0 && items.back().tick < end));
}

}  // namespace

void require_consistent(const Replay& replay) {
  const auto is_seat = [&](int seat) { return seat >= 0 && seat < replay.seats(); };
  require(replay.seats() > 0 && replay.placings.size() == replay.seats(), "a seat has no result");
  require(replay.ticks >= 0 && replay.actions.size() == replay.ticks * replay.tick_bytes(),
          "it does not hold an action for each seat and tick");
  require(replay.opening.size() % replay.tick_bytes() == 0, "its opening lacks an action");
  const ActionRange valid(*replay.game->action_type);
  require(valid.holds(replay.actions) && valid.holds(replay.opening), "an action is not valid");
  // A bot can fail to start for a match that is over before its first tick.
  require(in_order_within(replay.forfeits, std::max(replay.ticks, 1)) &&
              std::ranges::all_of(replay.forfeits, is_seat, &Forfeit::seat),
          "a forfeit is outside the match");
  require(std::ranges::all_of(replay.notes, is_seat, &SeatNotes::seat), "a log belongs to no seat");
  require(in_order_within(replay.marks, replay.ticks + 1) &&
              std::ranges::all_of(replay.marks, is_seat, &Mark::seat),
          "a mark is outside the match");
  require(in_order_within(replay.events, replay.game->event_type != nullptr ? replay.ticks : 0),
          "an event is outside the match");
  const auto too_soon = [](const TimedEvent& a, const TimedEvent& b) { return a.tick >= b.tick; };
  require(in_order_within(replay.imposed, replay.ticks + 1) &&
              (replay.imposed.empty() || replay.imposed.front().tick > 0) &&
              std::ranges::adjacent_find(replay.imposed, too_soon) == replay.imposed.end(),
          "an imposed state is outside the match");
}

void require_shown(std::string_view what, int asked, int last) {
  if (asked <= last) return;
  throw bad_input("there is no {0} {1}. This replay has {0}s 0 to {2}.", what, asked, last);
}

}  // namespace agon
