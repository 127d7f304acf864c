#pragma once

#include <functional>

#include "check/failure.h"
#include "runtime/files.h"
#include "tournament/schedule.h"

namespace agon {

struct CheckOptions {
  bool update = false;
  bool sync = false;
  std::optional<int> jobs;  // one for each core if unset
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
  std::vector<CheckFailure> failures;  // by match; after an update, what it changed
  int other_results = 0;               // matches whose ranks or scores are not what they were
  std::string replaced;                // why an update could not use the baseline that was there
};

// Plays a tournament file's matches and compares them with its baseline. An update writes that only
// if it differs and every match is sound. Throws an Error if there can be no verdict.
CheckReport check_tournament(const Path& file, Games games, CheckOptions options);

}  // namespace agon
