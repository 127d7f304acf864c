#pragma once

#include <functional>

#include "runtime/files.h"
#include "runtime/value.h"
#include "tournament/schedule.h"

namespace agon {

// In a referee's game there is no telling a bot's change from the engine's: only the result shows.
enum class FailureCause : std::uint8_t { bot, engine, fault, result };
constexpr auto names_of(FailureCause) { return name_list("bot", "engine", "fault", "result"); }

// Where and why one match fails a check.
struct CheckFailure {
  int match = 0;
  int tick = 0;  // the first state that differs, or the one in which a seat failed to act
  FailureCause cause = FailureCause::engine;
  std::optional<Difference> difference;  // `first` is what was, `second` what is now
  std::optional<int> seat;               // that chose differently, or failed
  std::string detail;                    // the cause in words
  // If not, the match cannot be recorded either: a bot failed, or the game is not repeatable.
  bool against_baseline = true;
};

struct CheckOptions {
  bool update = false;
  bool sync = false;
  bool show_private = false;
  std::optional<int> jobs;
  std::function<void(std::int64_t played, std::int64_t matches)> on_progress;
};

// `failed` includes a refusal to update, and `recorded` means that there was no usable baseline.
enum class CheckStatus : std::uint8_t { passed, failed, updated, recorded };
constexpr auto names_of(CheckStatus) {
  return name_list("passed", "failed", "updated", "recorded");
}

struct CheckReport {
  Path file;
  Definition definition;
  CheckStatus status = CheckStatus::passed;
  std::vector<Fixture> matches;
  std::int64_t ticks = 0;
  std::vector<CheckFailure> failures;  // bots' come last; after an update, what it changed
  int other_results = 0;               // matches whose ranks or scores are not what they were
  bool baseline_has_private_parts = false;
  std::string field_change;  // the first, if the state's fields are not the baseline's
  std::string replaced;      // why an update could not use the baseline that was there
};

// Plays a tournament file's matches and compares them with its baseline. An update writes that only
// if it differs and every match is sound. Throws an Error if there can be no verdict.
CheckReport check_tournament(const Path& file, Games games, CheckOptions options);

}  // namespace agon
