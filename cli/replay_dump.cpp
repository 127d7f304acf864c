#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "replay/playback.h"
#include "runtime/json_writer.h"
#include "runtime/output.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

// Those that are not the defaults, as JSON, so that any one line can be played on.
std::string changed_settings(const Simulation& simulation) {
  Json changed = json_of(simulation.config());
  const Json defaults = json_of(Object(*simulation.game().config_type).value());
  for (const auto& entry : defaults.items()) {
    if (changed.value(entry.key(), Json()) == entry.value()) changed.erase(entry.key());
  }
  return changed.empty() ? "" : json_text(changed);
}

void append_tick(fmt::memory_buffer& out, const Playback& playback, std::string_view settings) {
  const fmt::appender end(out);
  fmt::format_to(end, R"({{"tick":{},"state":)", playback.tick());
  append_json(out, playback.simulation().snapshot());
  fmt::format_to(end, R"(,"actions":)");
  for (int seat = 0; seat < playback.replay().seats(); ++seat) {
    out.push_back(seat == 0 ? '[' : ',');
    if (playback.acted().contains(seat))
      append_json(out, playback.replay().action(playback.tick() - 1, seat));
    else
      fmt::format_to(end, "null");
  }
  out.push_back(']');
  if (!settings.empty()) fmt::format_to(end, R"(,"settings":{})", settings);
  fmt::format_to(end, "}}\n");
}

struct Dump final : Command {
  std::string source;
  std::optional<std::string> only_tick;

  void declare(Options& options) override {
    options.text("REPLAY", source, "F.agr or RUN.db:MATCH");
    options.text("--tick N", only_tick, "print only this state");
  }

  ExitCode run(Games games) override {
    const Replay replay = load_replay(source, games);
    Playback playback(replay);
    if (const auto tick = parse_integer("--tick", only_tick.value_or("0"), 0, replay.ticks);
        tick > 0) {
      playback.seek(static_cast<int>(tick) - 1);
      playback.step();
    }
    const std::string settings = changed_settings(playback.simulation());
    LineOutput lines(json);
    do {
      append_tick(lines.next(), playback, settings);
    } while (!only_tick && playback.step());
    lines.finish();
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry replay_dump_command{"replay dump",
                                       "Print each state of a replay as a line of JSON",
                                       "replay dump run.db:12 --tick 40", make_command<Dump>};

}  // namespace agon
