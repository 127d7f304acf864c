#include "replay/verify.h"

#include "replay/playback.h"
#include "runtime/error.h"
#include "runtime/json_writer.h"
#include "runtime/text.h"

namespace agon {
namespace {

std::uint32_t short_hash(const Simulation& simulation) { return simulation.hash() >> 32; }

std::optional<Divergence> compare(int tick, std::string_view prefix, Value first, Value second) {
  std::vector<Difference> found = differences(first, second, 1);
  if (found.empty()) return std::nullopt;
  Difference& difference = found.front();
  const bool both = !prefix.empty() && !difference.field.empty();
  difference.field = fmt::format("{}{}{}", prefix, both ? "." : "", difference.field);
  return Divergence{tick, std::move(difference)};
}

std::optional<Divergence> compare_actions(const Replay& first, const Replay& second) {
  const auto at = std::ranges::mismatch(first.actions, second.actions).in1 - first.actions.begin();
  const auto tick = static_cast<int>(at / first.tick_bytes());
  if (tick == first.ticks) return std::nullopt;
  const auto seat = static_cast<int>(at % first.tick_bytes() / first.game->action_type->size);
  return compare(tick + 1, fmt::format("actions[{}]", seat), first.action(tick, seat),
                 second.action(tick, seat));
}

Divergence counts_differ(int tick, const char* field, int first, int second) {
  return {tick, {field, std::to_string(first), std::to_string(second)}};
}

}  // namespace

std::optional<Mismatch> verify(Simulation& simulation, const Replay& replay) {
  rewind(simulation, replay);
  const bool every_tick = !replay.tick_hashes.empty();
  for (int tick = 0;;) {
    if (every_tick && short_hash(simulation) != replay.tick_hashes[tick]) {
      return Mismatch{tick, "the state is not the one recorded"};
    }
    if (tick == replay.ticks) break;
    const int goal = every_tick ? tick + 1 : replay.ticks;
    tick = advance(simulation, replay, tick, goal);
    if (tick < goal) return Mismatch{tick, "the game is over, but the replay goes on"};
  }
  if (simulation.hash() != replay.hash) {
    return Mismatch{replay.ticks, fmt::format("the final hash is {}, but {} was recorded",
                                              hex(simulation.hash()), hex(replay.hash))};
  }
  if (!simulation.over() && !replay.stopped_early) {
    return Mismatch{replay.ticks, "the replay ends, but the game is not over"};
  }
  Placings placings;
  place_seats(simulation, replay.forfeits, placings);
  if (placings == replay.placings) return std::nullopt;
  return Mismatch{replay.ticks, "the ranks and scores are not those recorded"};
}

std::vector<std::uint32_t> hash_each_tick(const Replay& replay) {
  Playback playback(replay);
  std::vector<std::uint32_t> hashes{short_hash(playback.simulation())};
  while (playback.step()) hashes.push_back(short_hash(playback.simulation()));
  return hashes;
}

std::optional<Divergence> first_divergence(const Replay& first, const Replay& second) {
  if (first.game != second.game) {
    throw bad_input("one replay is of {} and the other of {}. Give two replays of one game.",
                    first.game->name, second.game->name);
  }
  if (first.seats() != second.seats())
    return counts_differ(0, "seats", first.seats(), second.seats());
  Playback left(first);
  Playback right(second);
  do {
    auto found =
        compare(left.tick(), "", left.simulation().snapshot(), right.simulation().snapshot());
    if (found) return found;
  } while (left.step() && right.step());

  if (first.ticks != second.ticks) {
    return counts_differ(std::min(first.ticks, second.ticks) + 1, "ticks", first.ticks,
                         second.ticks);
  }
  auto found = compare(0, "settings", left.simulation().config(), right.simulation().config());
  return found ? found : compare_actions(first, second);
}

}  // namespace agon
