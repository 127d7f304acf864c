#include "cli/commands.h"
#include "replay/playback.h"
#include "runtime/json_writer.h"
#include "runtime/output.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

void append_tick(fmt::memory_buffer& out, const Playback& playback) {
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
  fmt::format_to(end, "]}}\n");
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
    LineOutput lines(json);
    do {
      append_tick(lines.next(), playback);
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
