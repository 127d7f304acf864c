#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "command/screen_options.h"
#include "os/interrupt.h"
#include "replay/reviewer.h"
#include "replay/viewer/viewer.h"
#include "runtime/output.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

struct ViewReplay final : ScreenCommand {
  std::vector<std::string> sources;
  viewer::ViewingPlan plan;
  bool review = false;

  void declare(Options& options) override {
    options.list("REPLAY", sources, "F.agr or RUN.db:MATCH");
    options.list("[OTHER]", sources, "a second replay, shown beside it from where they part");
    options.number("--tick N", plan.tick, 0, 1'000'000'000, "start at this tick, paused");
    options.number("--seat N", plan.seat, 0, seat_limit - 1, "show only what this seat can see");
    options.flag("--review", review, "first mark the blunders, in a game that has `review`");
    declare_screen_options(options, screen, plan.console);
  }

  ExitCode run(Games games) override {
    std::vector<viewer::NamedReplay> replays;
    for (const std::string& source : sources) {
      replays.push_back({source, load_replay(source, games)});
      if (review) add_review(replays.back().replay);
    }
    plan.screen = screen;
    plan.screen.title = "agon: " + printable(sources.front());
    const auto [tick, said] = viewer::view_replays(replays, plan);
    print_either({{"tick", tick}}, printable_lines(said));
    return interrupted() ? ExitCode::interrupted : ExitCode::done;
  }
};

}  // namespace

const CommandEntry replay_view_command{"replay view", "Watch a replay, or two side by side",
                                       "replay view match.agr", make_command<ViewReplay>};

}  // namespace agon
