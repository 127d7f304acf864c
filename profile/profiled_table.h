#pragma once

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "os/waiting.h"
#include "runtime/table.h"
#include "tournament/definition.h"

namespace agon {

using Seconds = std::chrono::duration<double>;

// Between one match's last tick and the next one's first: the result, the reset, the bots' start.
inline constexpr int setup_phase = LoopPhase::views - 1;
inline constexpr int phase_limit = LoopPhase::first_bot + seat_limit;
using PhaseCounts = std::array<std::int64_t, phase_limit>;

// How many times this thread has allocated. It is passed in, because only a program can decide to
// replace malloc.
using AllocationCounter = std::int64_t (*)();

// The definition's bots in order, who play numbered matches in this process, where perf and
// callgrind can see them.
class ProfiledTable {
 public:
  ProfiledTable(const Definition& definition, BotContext& context);

  [[nodiscard]] Seed seed_of(std::int64_t match) const {
    return match_seed(definition_.seed, match);
  }
  // The result is valid until the next match.
  const PlayedMatch& play(std::int64_t match, PhaseProbe* probe = nullptr);
  // Plays `count` matches, numbered from `first`, and returns their ticks.
  std::int64_t play_many(std::int64_t first, std::int64_t count, PhaseProbe* probe = nullptr);

  // In the order of a tick, and then the setup.
  [[nodiscard]] std::vector<int> phases() const;
  [[nodiscard]] std::string phase_name(int phase) const;

  [[nodiscard]] const Simulation& simulation() const { return table_.simulation(); }
  // Whether time passes only on this thread, since every bot is built in.
  [[nodiscard]] bool never_waits() const;
  // In words. A forfeit changes what is being measured.
  [[nodiscard]] const std::optional<std::string>& first_fault() const { return first_fault_; }

 private:
  const Definition& definition_;
  Table table_;
  std::vector<std::string_view> names_;
  MatchOptions options_;
  std::optional<std::string> first_fault_;
};

// Calls `play(first, count)` on matches from 0 until the time is up, and returns how many that was.
// It seldom looks at the clock, since that takes as long as a few ticks.
std::int64_t play_for(Seconds time, auto play) {
  const auto began = Clock::now();
  std::int64_t played = 0;
  do {
    const std::int64_t count = played / 16 + 1;
    play(played, count);
    played += count;
  } while (Clock::now() - began < time);
  return played;
}

}  // namespace agon
