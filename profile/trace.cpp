#include "profile/trace.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "os/waiting.h"
#include "runtime/json.h"

namespace agon {
namespace {

constexpr int traced_ticks = 2'000;

struct Mark {
  int tick;
  int phase;
  Clock::time_point began;
};

// A probe that notes the time of every mark in a window of ticks. A phase lasts from its own mark
// to the next, so the marks alone make the slices of a trace.
struct Tracer : PhaseProbe {
  explicit Tracer(int first)
      : PhaseProbe{setup_phase, [](PhaseProbe& self) { static_cast<Tracer&>(self).note_change(); }},
        first_tick(first) {
    marks.reserve(std::size_t{traced_ticks} * 32);
  }

  // The last mark only says when the one before it ended.
  void note_change() {
    const bool between_ticks = phase == LoopPhase::recording || phase == setup_phase;
    tick += between_ticks ? 1 : 0;
    if (tick >= first_tick && tick < first_tick + traced_ticks + (between_ticks ? 1 : 0))
      marks.push_back({tick, phase, Clock::now()});
  }

  int first_tick;
  int tick = -1;
  std::vector<Mark> marks;
};

}  // namespace

std::string trace_text(ProfiledTable& table, std::int64_t match, int tick) {
  Tracer tracer(std::max(0, tick - traced_ticks / 2));
  table.play(match, &tracer);
  const std::vector<Mark>& marks = tracer.marks;

  const std::string title =
      fmt::format("{}, seed {}", table.simulation().game().name, table.seed_of(match));
  Json events{
      {{"name", "thread_name"}, {"ph", "M"}, {"pid", 1}, {"tid", 1}, {"args", {{"name", title}}}}};
  const auto add_slice = [&](const std::string& name, const Mark& from, const Mark& to) {
    using Microseconds = std::chrono::duration<double, std::micro>;
    events.push_back({{"name", name},
                      {"ph", "X"},
                      {"pid", 1},
                      {"tid", 1},
                      {"ts", Microseconds(from.began - marks[0].began).count()},
                      {"dur", Microseconds(to.began - from.began).count()},
                      {"args", {{"tick", from.tick}}}});
  };
  for (std::size_t at = 0; at + 1 < marks.size(); ++at) {
    if (marks[at].phase == LoopPhase::recording) {
      std::size_t end = at;
      while (marks[end].tick == marks[at].tick) ++end;
      add_slice("tick", marks[at], marks[end]);
    }
    add_slice(table.phase_name(marks[at].phase), marks[at], marks[at + 1]);
  }
  return json_text({{"displayTimeUnit", "ns"}, {"traceEvents", events}}) + '\n';
}

}  // namespace agon
