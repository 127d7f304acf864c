#pragma once

#include "profile/instructions.h"
#include "profile/speed.h"
#include "profile/tick_times.h"

namespace agon {

struct PhaseShare {
  std::string name;
  double share = 0;
  std::int64_t allocations = 0;
};

// All that `profile` measured. Each figure comes from a pass of its own over the matches, since
// the marks and clocks that one needs would bend another.
struct Profile {
  std::string workload;  // as JSON: all that must be equal for two profiles to be compared
  Speed speed;
  bool cpu_time = false;
  std::size_t state_bytes = 0;
  std::int64_t allocations = 0;  // in the ticks of `ticks`
  std::vector<PhaseShare> phases;
  std::int64_t samples = 0;
  TickTimes ticks;  // of a batch only the count is known
  Seed slowest_seed = 0;
  std::optional<BatchRun> batch;
  std::string vector_target;  // of a batch
  std::optional<InstructionCount> instructions;
  std::optional<std::string> fault;
  std::string trace;
};

struct ProfileOptions {
  Seconds time{};  // for all the measurements together
  AllocationCounter count_allocations = nullptr;
  bool batch = false;
  bool trace = false;
  const Profile* earlier = nullptr;  // whose matches are to be played again
  bool instructions = false;
  bool gated = false;  // a loop that has become far slower must then get its verdict, not an error
};

// Measures the definition's bots, seated in order, on this thread. Throws bad input for a batch of
// a game that has none, or if the earlier profile is of another workload or was counted in
// another way.
Profile profile(const Definition& definition, BotContext& context, const ProfileOptions& options);

}  // namespace agon
