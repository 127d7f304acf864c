#include "profile/watchdog.h"

#include <unistd.h>

#include <condition_variable>

#include "bots/plugin/call_mark.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr int look_ms = 100;
// This is wall-clock time, so it allows for some waiting for a core.
constexpr int grace_ms = 1'000;

}  // namespace

void Watchdog::watch(const std::stop_token& stop) const {
  const BotLimits& limits = definition_.limits;
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any sleeper;
  std::pair<std::int64_t, PluginCall> seen;
  int stuck_ms = 0;  // counted in looks, so that a suspended process is not charged
  while (!sleeper.wait_for(lock, stop, std::chrono::milliseconds(look_ms),
                           [&] { return stop.stop_requested(); })) {
    const PluginCall call = call_mark->load();
    const std::pair now(matches_.load(), call);
    const bool stuck = std::exchange(seen, now) == now && call.seat != PluginCall::nobody;
    stuck_ms = stuck ? stuck_ms + look_ms : 0;
    const bool starting = call.tick == PluginCall::starting;
    const int limit_ms = starting ? limits.start_ms : limits.move_ms + limits.bank_ms;
    if (stuck_ms < limit_ms + grace_ms) continue;
    fmt::print(stderr, "agon: bot '{}' took over {} ms {}. Mend it, or raise {}.\n",
               printable(definition_.bots[call.seat].name), limit_ms,
               starting ? "to start" : fmt::format("at tick {}", call.tick),
               starting ? "--start-ms" : "--move-ms");
    _exit(static_cast<int>(ExitCode::machine_failed));
  }
}

}  // namespace agon
