#pragma once

#include <atomic>
#include <thread>

#include "tournament/definition.h"

namespace agon {

// Ends the process, with a message, if a call into a plugin on any of its threads hangs. Such a
// call cannot be abandoned, so no Error can be thrown instead.
class Watchdog {
 public:
  // The definition's bots are seated in order.
  explicit Watchdog(const Definition& definition)
      : definition_(definition), thread_([this](const std::stop_token& stop) { watch(stop); }) {}

  // Tells a call from the same one in the match before.
  void note_new_match() { matches_.fetch_add(1, std::memory_order_relaxed); }

 private:
  void watch(const std::stop_token& stop) const;

  const Definition& definition_;
  std::atomic<std::int64_t> matches_ = 0;
  std::jthread thread_;
};

}  // namespace agon
