#include "cli/profile_text.h"

#include <cmath>

#include "command/choice_options.h"
#include "os/program.h"
#include "runtime/output.h"
#include "runtime/text.h"

namespace agon {
namespace {

std::string whole(double number) {
  return fmt::format("{}", fmt::group_digits(std::llround(number)));
}

std::string percent(double share) { return decimal(100 * share, 1) + "%"; }

std::string time_text(double ns) {
  if (ns < 1e3) return decimal(ns, ns < 100 ? 1 : 0) + " ns";
  return ns < 1e6 ? decimal(ns / 1e3, 1) + " µs" : decimal(ns / 1e6, 1) + " ms";
}

std::string time_text(std::int64_t ns) {
  return ns < 1'000 ? fmt::format("{} ns", ns) : time_text(static_cast<double>(ns));
}

std::string bar(double share) {
  constexpr std::array<std::string_view, 8> parts{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  constexpr int columns = 30;
  std::string text;
  long eighths = std::lround(share * columns * 8);
  for (; eighths >= 8; eighths -= 8) text += "█";
  return text.append(parts[eighths]);
}

std::string speed_text(const Profile& profile) {
  const Speed& speed = profile.speed;
  return fmt::format(
      "{} ticks a second{}, in {} time over {} of {}\n", whole(speed.ticks_per_second),
      speed.noise ? " ± " + percent(*speed.noise) : "", profile.cpu_time ? "CPU" : "wall-clock",
      counted(speed.rounds, "round", "rounds"), counted(speed.round_matches, "match", "matches"));
}

std::string change_text(const Speed& before, const Speed& after) {
  const SpeedChange change = compare_speeds(before, after);
  return fmt::format("{} time a tick than at {} a second before: {}{}\n",
                     more_or_less(change.slowdown(), 1, "less"), whole(before.ticks_per_second),
                     change.verdict(),
                     change.noise ? fmt::format(" (noise ± {})", percent(*change.noise))
                                  : "; give both runs more --seconds");
}

std::string instructions_text(const InstructionCount& count, const Profile* earlier) {
  std::string text =
      fmt::format("{} instructions a tick, over {} of {}, counted by {} for {}\n",
                  decimal(count.per_tick, 1), counted(count.ticks, "tick", "ticks"),
                  counted(count.matches, "match", "matches"), count.counter, count.cpu);
  if (earlier != nullptr && earlier->instructions)
    text += instruction_change_text(*earlier->instructions, count) + "\n";
  return text;
}

// Empty if there is no such column.
std::string instructions_of_phase(const Profile* profile, std::string_view name) {
  if (profile == nullptr || !profile->instructions || profile->instructions->phases.empty())
    return "";
  const std::vector<PhaseInstructions>& phases = profile->instructions->phases;
  const auto phase = std::ranges::find(phases, name, &PhaseInstructions::name);
  return phase == phases.end() ? "-" : decimal(phase->per_tick, 1);
}

std::string time_of_phase(const Profile& profile, std::string_view name) {
  const auto phase = std::ranges::find(profile.phases, name, &PhaseShare::name);
  if (phase == profile.phases.end() || profile.speed.ticks_per_second == 0) return "-";
  return time_text(phase->share * 1e9 / profile.speed.ticks_per_second);
}

std::string phase_table(const Profile& profile, const Profile* earlier) {
  TextTable table("lrrrrrrl");
  const auto has_counts = [](const Profile* each) {
    return !instructions_of_phase(each, "").empty();
  };
  const Profile* counted_before = has_counts(&profile) ? earlier : nullptr;
  const bool allocates = profile.allocations > 0;
  table.add({"phase", "share", "a tick", earlier != nullptr ? "before" : "",
             has_counts(&profile) ? "instructions" : "", has_counts(counted_before) ? "before" : "",
             allocates ? "allocations" : ""});
  for (const auto& [name, share, allocations] : profile.phases) {
    table.add({name, percent(share), time_of_phase(profile, name),
               earlier != nullptr ? time_of_phase(*earlier, name) : "",
               instructions_of_phase(&profile, name), instructions_of_phase(counted_before, name),
               allocates ? whole(static_cast<double>(allocations)) : "", bar(share)});
  }
  std::string text =
      table.text() + fmt::format("from {}\n", counted(profile.samples, "sample", "samples"));
  if (profile.instructions && !has_counts(&profile))
    text += "For instructions by phase, shorten the matches with --set max_ticks=N.\n";
  return text;
}

std::string slowest_text(const Definition& definition, const Choices& choices,
                         const Profile& profile) {
  Choices slowest = choices;
  slowest.seed = std::to_string(profile.slowest_seed);
  std::string command = fmt::format("{} match {}{}", program_name(), definition.game->name,
                                    match_options_text(slowest));
  for (const Entrant& bot : definition.bots) command += " -b " + shell_word(bot.spec);
  const TickTimes& ticks = profile.ticks;
  return fmt::format(
      "A tick takes {} (p50), {} (p99) and at most {}, less the timer's own {}.\n"
      "The slowest was tick {} of:\n  {}\n",
      time_text(ticks.p50_ns), time_text(ticks.p99_ns), time_text(ticks.slowest_ns),
      time_text(ticks.timer_ns), ticks.slowest_tick, printable(command));
}

}  // namespace

std::string profile_text(const Definition& definition, const Choices& choices,
                         const Profile& profile, const Profile* earlier) {
  std::string text =
      fmt::format("{}, {}", definition.game->name, counted(definition.seats, "seat", "seats"));
  if (profile.batch) {
    text += fmt::format(", in batches of {} on {}", counted(profile.batch->lanes, "lane", "lanes"),
                        profile.batch->target);
  }
  text += "\n" + speed_text(profile);
  if (earlier != nullptr) text += change_text(earlier->speed, profile.speed);
  if (profile.instructions) text += instructions_text(*profile.instructions, earlier);
  text +=
      fmt::format("{} ticks a match, {} of state, {} in {}\n", decimal(profile.speed.mean_ticks, 1),
                  counted(static_cast<std::int64_t>(profile.state_bytes), "byte", "bytes"),
                  counted(profile.allocations, "allocation", "allocations"),
                  counted(profile.ticks.ticks, "tick", "ticks"));
  if (profile.batch) return text;
  text += "\n" + phase_table(profile, earlier) + "\n" + slowest_text(definition, choices, profile);
  if (profile.fault)
    text += fmt::format("\nNot every bot played to the end: {}\n", printable(*profile.fault));
  return text;
}

std::string gate_text(const Gate& gate) {
  std::string text = gate.checks.empty() ? "" : "\n";
  for (const auto& [name, passed, detail] : gate.checks)
    text += fmt::format("{} {}: {}\n", name, passed ? "passed" : "FAILED", printable(detail));
  return text;
}

}  // namespace agon
