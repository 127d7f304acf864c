#include "cli/live/screen_options.h"
#include "cli/live/viewer_cli.h"
#include "cli/output.h"
#include "replay/viewer/replay_viewer.h"
#include "runtime/interrupt.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

struct ViewReplay final : Command {
  std::vector<std::string> sources;
  viewer::ViewingPlan plan;

  void declare(Options& options) override {
    options.list("REPLAY", sources, "F.agr or RUN.db:MATCH");
    options.list("[OTHER]", sources, "a second replay, shown beside it from where they part");
    options.number("--tick N", plan.tick, 0, 1'000'000'000, "start at this tick, paused");
    options.number("--seat N", plan.seat, 0, seat_limit - 1, "show only what this seat can see");
    declare_screen_options(options, plan.screen, plan.console);
  }

  ExitCode run(Games games) override {
    std::vector<viewer::NamedReplay> replays;
    for (const std::string& source : sources)
      replays.push_back({source, load_replay(source, games)});
    plan.screen.title = "agon: " + printable(sources.front());
    const auto [tick, said] = viewer::view_replays(replays, plan);
    if (json) {
      fmt::print("{{\"tick\":{}}}\n", tick);
    } else {
      fmt::print("{}", printable_lines(said));
    }
    return interrupted() ? ExitCode::interrupted : ExitCode::done;
  }
};

}  // namespace

std::unique_ptr<Command> make_replay_view_command() { return make_command<ViewReplay>(); }

}  // namespace agon
