#pragma once

#include <atomic>
#include <cstdint>

namespace agon {

struct alignas(8) PluginCall {
  static constexpr std::int32_t nobody = -1;
  static constexpr std::int32_t starting = -1;

  std::int32_t seat = nobody;
  std::int32_t tick = starting;

  bool operator==(const PluginCall&) const = default;
};

// The call into a plugin that is running. A worker keeps it in shared memory, so that the runner
// knows whom to blame when the worker dies or hangs.
using CallMark = std::atomic<PluginCall>;
static_assert(CallMark::is_always_lock_free);

// Where this process marks its calls.
extern CallMark* call_mark;

}  // namespace agon
