#include "profile/trace.h"

#include <fmt/format.h>

#include "runtime/json.h"

namespace agon {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int traced_ticks = 2'000;

struct Mark {
  int tick;
  int phase;
  Clock::time_point began;
};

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

std::string trace_text(Rig& rig, std::int64_t match, int tick) {
  Tracer tracer(std::max(0, tick - traced_ticks / 2));
  rig.play(match, &tracer);
  const std::vector<Mark>& marks = tracer.marks;

  std::string text = fmt::format(
      R"({{"displayTimeUnit":"ns","traceEvents":[)"
      "\n"
      R"({{"name":"thread_name","ph":"M","pid":1,"tid":1,"args":{{"name":{}}}}})",
      json_string(fmt::format("{}, seed {}", rig.simulation().game().name, rig.seed_of(match))));
  const auto add_slice = [&](const std::string& name, const Mark& from, const Mark& to) {
    using Microseconds = std::chrono::duration<double, std::micro>;
    text += ",\n";
    text += fmt::format(
        R"({{"name":{},"ph":"X","pid":1,"tid":1,"ts":{:.3f},"dur":{:.3f},"args":{{"tick":{}}}}})",
        json_string(name), Microseconds(from.began - marks[0].began).count(),
        Microseconds(to.began - from.began).count(), from.tick);
  };
  for (std::size_t at = 0; at + 1 < marks.size(); ++at) {
    if (marks[at].phase == LoopPhase::recording) {
      std::size_t end = at;
      while (marks[end].tick == marks[at].tick) ++end;
      add_slice("tick", marks[at], marks[end]);
    }
    add_slice(rig.phase_name(marks[at].phase), marks[at], marks[at + 1]);
  }
  return text + "\n]}\n";
}

}  // namespace agon
