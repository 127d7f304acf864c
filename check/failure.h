#pragma once

#include <optional>
#include <string>

#include "runtime/value.h"

namespace agon {

enum class Cause : std::uint8_t { bot, engine, fault };
constexpr auto names_of(Cause) { return name_list("bot", "engine", "fault"); }

// Where and why one match fails a check.
struct CheckFailure {
  int match = 0;
  int tick = 0;  // the first state that differs, or the one in which a seat failed to act
  Cause cause = Cause::engine;
  std::optional<Difference> difference;  // `first` is what was, `second` what is now
  std::optional<int> seat;               // that chose differently, or failed
  std::string detail;                    // the cause in words
  // If not, the match cannot be recorded either: a bot failed, or the game is not repeatable.
  bool against_baseline = true;
};

}  // namespace agon
