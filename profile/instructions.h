#pragma once

#include <optional>
#include <string>
#include <vector>

#include "profile/profiled_table.h"
#include "runtime/json.h"

namespace agon {

struct PhaseInstructions {
  std::string name;
  double per_tick = 0;
};

// What the first few matches cost in instructions. How many they are follows from the count itself
// and never from a clock, so one build gives the same figures on a quiet machine and a busy one.
struct InstructionCount {
  double per_tick = 0;
  std::string counter;  // two counts can be compared only if this and `cpu` are equal
  std::string cpu;
  std::int64_t matches = 0;
  std::int64_t ticks = 0;
  std::int64_t allocations = 0;  // in those ticks, when they are played again
  std::string digest;            // of the actions and scores, to tell whether play has changed
  std::vector<PhaseInstructions> phases;  // none for a batch, or for very costly matches
  std::optional<std::string> fault;

  // 0.1 if a tick takes a tenth more.
  [[nodiscard]] double change_since(const InstructionCount& before) const {
    return per_tick / before.per_tick - 1;
  }
};

// Throws an Error if valgrind is missing, or if a bot does its work in another process.
void require_countable(const Definition& definition);

// Starts this program again under callgrind, as `profile GAME --count-job FOLDER`, which must call
// run_count_job. It plays as many matches as `earlier` did, unless that is null. Throws bad input
// if the two counts cannot be compared.
InstructionCount count_instructions(const Definition& definition, bool batch,
                                    const InstructionCount* earlier);

inline constexpr std::string_view count_job_option = "--count-job";
void run_count_job(const Path& folder, Games games, AllocationCounter count_allocations);

// A count as part of a profile's JSON. Reading throws a Json::exception or bad input.
void add_instructions(Json& profile, const InstructionCount& count);
std::optional<InstructionCount> read_instructions(const Json& profile);

}  // namespace agon
