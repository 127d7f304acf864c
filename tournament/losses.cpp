#include "tournament/losses.h"

#include <algorithm>

#include "replay/playback.h"
#include "runtime/text.h"

namespace agon {
namespace {

int band_of(int ticks) {
  std::int64_t start = 0;
  while (band_after(start) <= ticks) start = band_after(start);
  return static_cast<int>(start);
}

// Empty unless the seat lost.
std::string cause_of_loss(const Definition& definition, const MatchRecord& record, int seat) {
  const bool solo = definition.seats == 1;
  if (!solo && record.placings[seat].rank == 1) return {};
  const std::string cause = cause_of(*definition.game, record, seat);
  return cause.empty() && !solo ? std::string(outscored) : cause;
}

void count_match(LossCounts& counts, bool lost, const std::string& cause) {
  ++counts.matches;
  if (!lost) return;
  ++counts.losses;
  ++counts.causes[cause];
}

}  // namespace

std::optional<int> tick_of_going_out(const Replay& replay, int seat) try {
  Playback playback(replay);
  const Simulation& simulation = playback.simulation();
  std::optional<int> found;
  Fates fates;
  for (Fate before; playback.step(); before = fates[seat]) {
    simulation.tell_fates(fates);
    // A seat that comes back may go out in the same way again.
    const bool has_left = !replay.game->takes_turns && playback.acted().contains(seat) &&
                          !simulation.acting().contains(seat);
    if (fates[seat].cause != 0 && (fates[seat] != before || has_left)) found = playback.tick() - 1;
  }
  return simulation.hash() == replay.hash ? found : std::nullopt;
} catch (const Error&) {
  return std::nullopt;
}

std::int64_t band_after(std::int64_t start) {
  if (start == 0) return 10;
  std::int64_t digit = start;
  while (digit >= 10) digit /= 10;
  return digit == 2 ? start / 2 * 5 : start * 2;
}

std::vector<std::pair<std::string, std::int64_t>> LossCounts::sorted_causes() const {
  std::vector<std::pair<std::string, std::int64_t>> sorted(causes.begin(), causes.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& each) { return each.second; });
  return sorted;
}

void LossKind::add(const LostMatch& lost) {
  ++by_ticks_.try_emplace(lost.ticks, OfOneLength{lost, 0}).first->second.count;
  ++losses_;
}

LostMatch LossKind::typical() const {
  std::int64_t shorter = 0;
  for (const auto& [ticks, those] : by_ticks_) {
    shorter += those.count;
    if (2 * shorter >= losses_) return those.first;
  }
  return {};
}

int subject_of(const Definition& definition, const std::optional<std::string>& name) {
  if (name)
    return static_cast<int>(&choose_named("bot", *name, definition.bots) - definition.bots.data());
  int bot = definition.gauntlet.value_or(0);
  for (int added = definition.first_bots(); const Addition& addition : definition.additions) {
    if (std::ranges::count(addition.retired, bot) > 0) bot = added;
    ++added;
  }
  return bot;
}

std::optional<LossName> kind_of_loss(const Definition& definition, const MatchRecord& record,
                                     int seat) {
  std::string cause = cause_of_loss(definition, record, seat);
  if (cause.empty()) return std::nullopt;
  if (const Forfeit* forfeit = record.forfeit_of(seat))
    return LossName(std::move(cause), name_of(forfeit->fault.kind));
  return LossName(std::move(cause), was_trapped(record, seat) ? "trapped" : "");
}

void Losses::add(const Definition& definition, const MatchRecord& record, int seat) {
  const std::optional<LossName> kind = kind_of_loss(definition, record, seat);
  const bool lost = kind.has_value();
  const std::string cause = lost ? kind->first : "";
  count_match(*this, lost, cause);
  count_match(by_seat[seat], lost, cause);
  count_match(by_length[band_of(record.ticks)], lost, cause);
  for (int other = 0; other < record.bots.size(); ++other) {
    if (record.bots[other] == record.bots[seat]) continue;
    count_match(by_opponent[record.bots[other]],
                record.placings[other].rank < record.placings[seat].rank, cause);
  }
  if (lost) kinds[*kind].add({record.number, seat, record.ticks});
}

}  // namespace agon
