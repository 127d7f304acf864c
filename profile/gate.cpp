#include "profile/gate.h"

#include <cassert>
#include <cmath>

#include "runtime/junit.h"
#include "runtime/output.h"
#include "runtime/text.h"

namespace agon {
namespace {

// A sentence that names the phase to blame, or nothing if no one phase is.
std::string largest_rise(const InstructionCount& before, const InstructionCount& now) {
  PhaseInstructions largest;
  for (const PhaseInstructions& phase : now.phases) {
    const auto old = std::ranges::find(before.phases, phase.name, &PhaseInstructions::name);
    if (old != before.phases.end() && phase.per_tick - old->per_tick > largest.per_tick)
      largest = {phase.name, phase.per_tick - old->per_tick};
  }
  if (largest.per_tick <= (now.per_tick - before.per_tick) / 2) return "";
  return fmt::format(" Most of the rise is in '{}' (+{}).", largest.name,
                     decimal(largest.per_tick, 1));
}

GateCheck check_instructions(const InstructionCount& before, const InstructionCount& now,
                             double limit) {
  const bool passed = 100 * now.change_since(before) <= limit;
  return {"speed", passed,
          fmt::format("{}. The limit is {}% more.{}", instruction_change_text(before, now), limit,
                      passed ? "" : largest_rise(before, now))};
}

GateCheck check_time(const Profile& before, const Profile& now, double limit) {
  if (before.vector_target != now.vector_target) {
    throw bad_input(
        "the earlier batch was timed on {} and this one on {}, so they cannot be compared. Make "
        "the earlier profile again on this machine.",
        excerpt(before.vector_target), now.vector_target);
  }
  const double slowdown = compare_speeds(before.speed, now.speed).slowdown();
  return {"speed", 100 * slowdown <= limit,
          fmt::format("{} time a tick than before. The limit is {}% more. Time varies with the "
                      "machine's load; give both runs --instructions for a verdict that does not.",
                      more_or_less(slowdown, 1, "less"), limit)};
}

GateCheck check_allocations(const Profile& profile, double limit) {
  const std::optional<InstructionCount>& count = profile.instructions;
  const std::int64_t allocations = count ? count->allocations : profile.allocations;
  const std::int64_t ticks = count ? count->ticks : profile.ticks.ticks;
  const bool passed = static_cast<double>(allocations) <= limit * static_cast<double>(ticks);
  std::string detail = fmt::format("{} in {}. The limit is {} a tick.",
                                   counted(allocations, "allocation", "allocations"),
                                   counted(ticks, "tick", "ticks"), limit);
  const auto most = std::ranges::max_element(profile.phases, {}, &PhaseShare::allocations);
  if (!passed && most != profile.phases.end() && most->allocations > 0)
    detail += fmt::format(" '{}' makes the most.", most->name);
  return {"allocations", passed, detail};
}

}  // namespace

Gate judge_profile(const Profile& profile, const Profile* earlier, const GateLimits& limits) {
  Gate gate;
  if (const std::optional<double> limit = limits.slowdown_percent) {
    assert(earlier != nullptr);
    gate.checks.push_back(
        profile.instructions && earlier->instructions
            ? check_instructions(*earlier->instructions, *profile.instructions, *limit)
            : check_time(*earlier, profile, *limit));
  }
  if (limits.allocations_per_tick)
    gate.checks.push_back(check_allocations(profile, *limits.allocations_per_tick));
  // A bot that has forfeited does no more work, which would pass for speed.
  if (limits.any() && profile.fault) gate.checks.push_back({"bots", false, *profile.fault + "."});
  return gate;
}

std::string gate_junit(std::string_view game, const Gate& gate) {
  JUnitSuite suite{.name = fmt::format("profile {}", game)};
  for (const auto& [name, passed, detail] : gate.checks) {
    suite.cases.push_back({.name = name,
                           .outcome = passed ? JUnitCase::passed : JUnitCase::failed,
                           .type = name,
                           .message = detail});
  }
  return junit_text("agon profile", {&suite, 1});
}

std::string gate_junit(std::string_view game, const Error& error) {
  const JUnitSuite suite{
      fmt::format("profile {}", game),
      {{.name = "profile", .outcome = JUnitCase::error, .message = error.what()}}};
  return junit_text("agon profile", {&suite, 1});
}

std::string more_or_less(double change, int places, std::string_view less) {
  return fmt::format("{}% {}", decimal(100 * std::abs(change), places), change < 0 ? less : "more");
}

std::string instruction_change_text(const InstructionCount& before, const InstructionCount& now) {
  return fmt::format("{} instructions a tick than before ({}, was {}), {}",
                     more_or_less(now.change_since(before), 2, "fewer"), decimal(now.per_tick, 1),
                     decimal(before.per_tick, 1),
                     now.digest == before.digest
                         ? "in the same matches"
                         : "but the matches went differently, which may be some of the change");
}

}  // namespace agon
