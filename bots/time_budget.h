#pragma once

#include <algorithm>
#include <chrono>

#include "bots/entrant.h"

namespace agon {

// The time that one bot may use in one match. Getting ready has a limit of its own. Each move then
// gets `move_ms`, and whatever it takes beyond that comes out of a bank that is never refilled.
//
// This only does the sums. Whoever watches a bot measures its time, and asks here whether that is
// too much, so the rule is the same for every kind of bot and in every command.
class TimeBudget {
 public:
  using Duration = std::chrono::nanoseconds;

  TimeBudget() = default;
  explicit TimeBudget(const BotLimits& limits)
      : start_(std::chrono::milliseconds(limits.start_ms)),
        move_(std::chrono::milliseconds(limits.move_ms)),
        bank_(std::chrono::milliseconds(limits.bank_ms)) {}

  [[nodiscard]] Duration for_start() const { return start_; }
  // A move that takes longer than this is a timeout.
  [[nodiscard]] Duration for_move() const { return move_ + bank_; }
  [[nodiscard]] Duration bank() const { return bank_; }
  // Rounded down, so that a bot which is told it may use all of it.
  [[nodiscard]] int bank_ms() const {
    return static_cast<int>(bank_ / std::chrono::milliseconds(1));
  }

  void spend_on_move(Duration used) { bank_ -= std::clamp(used - move_, Duration{}, bank_); }

 private:
  Duration start_{};
  Duration move_{};
  Duration bank_{};
};

}  // namespace agon
