#pragma once

#include "profile/profile.h"
#include "runtime/error.h"

// Holds a profile to limits, so that a slower loop can fail a build.
namespace agon {

struct GateLimits {
  std::optional<double> slowdown_percent;
  std::optional<double> allocations_per_tick;

  [[nodiscard]] bool any() const { return slowdown_percent || allocations_per_tick; }
};

struct GateCheck {
  std::string name;
  bool passed = false;
  std::string detail;
};

struct Gate {
  std::vector<GateCheck> checks;  // none without limits

  [[nodiscard]] bool passed() const { return std::ranges::all_of(checks, &GateCheck::passed); }
};

// A limit on the slowdown needs `earlier`. It is judged in instructions if both profiles have them,
// and otherwise in time. Throws bad input for the times of batches on different vector targets.
Gate judge_profile(const Profile& profile, const Profile* earlier, const GateLimits& limits);

// JUnit XML with a case for each check, or with the error that kept them from being made.
std::string gate_junit(std::string_view game, const Gate& gate);
std::string gate_junit(std::string_view game, const Error& error);

// "2.0% more" for 0.02, and "2.0% less" or "2.0% fewer" for -0.02.
std::string more_or_less(double change, int places, std::string_view less);

// "2.00% more instructions a tick than before (…)", and whether the matches were the same.
std::string instruction_change_text(const InstructionCount& before, const InstructionCount& now);

}  // namespace agon
