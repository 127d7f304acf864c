#include "profile/profiled_table.h"

#include "bots/kinds.h"
#include "os/this_process.h"
#include "runtime/error.h"

namespace agon {

ProfiledTable::ProfiledTable(const Definition& definition, BotContext& context)
    : definition_(definition), table_{definition.simulate(), open_bots(context, definition.bots)} {
  for (const Entrant& bot : definition.bots) names_.push_back(bot.name);
  options_ = {.id = random_bits(), .names = names_, .only_job = true};
}

const PlayedMatch& ProfiledTable::play(std::int64_t match, PhaseProbe* probe) {
  ++options_.id;
  options_.probe = probe;
  const PlayedMatch& played = table_.play(seed_of(match), options_);
  if (!played.forfeits.empty() && !first_fault_) {
    const auto& [tick, seat, fault] = played.forfeits.front();
    first_fault_ = fmt::format("{} forfeited at tick {} of seed {} ({}: {})", names_[seat], tick,
                               seed_of(match), name_of(fault.kind), fault.detail);
  }
  return played;
}

std::int64_t ProfiledTable::play_many(std::int64_t first, std::int64_t count, PhaseProbe* probe) {
  std::int64_t ticks = 0;
  for (std::int64_t match = first; match < first + count; ++match)
    ticks += play(match, probe).ticks;
  return ticks;
}

std::vector<int> ProfiledTable::phases() const {
  std::vector<int> phases{LoopPhase::recording, LoopPhase::views};
  for (int seat = 0; seat < definition_.seats; ++seat)
    phases.push_back(LoopPhase::first_bot + seat);
  for (int phase = 0; phase < std::ssize(definition_.game->phases); ++phase)
    phases.push_back(phase);
  phases.push_back(setup_phase);
  return phases;
}

std::string ProfiledTable::phase_name(int phase) const {
  if (phase >= LoopPhase::first_bot)
    return fmt::format("bot {}", names_[phase - LoopPhase::first_bot]);
  switch (phase) {
    case LoopPhase::recording: return "recording";
    case LoopPhase::views: return "views";
    case setup_phase: return "setup";
    default: return std::string(definition_.game->phases[phase]);
  }
}

bool ProfiledTable::never_waits() const {
  return std::ranges::all_of(definition_.bots, [&](const Entrant& bot) {
    return kind_of(*definition_.game, bot).built_in;
  });
}

}  // namespace agon
