#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "replay/verify.h"
#include "runtime/output.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

struct Diff final : Command {
  std::string first;
  std::string second;

  void declare(Options& options) override {
    options.text("FIRST", first, "F.agr or RUN.db:MATCH");
    options.text("SECOND", second, "the same");
  }

  ExitCode run(Games games) override {
    const Replay left = load_replay(first, games);
    const std::optional<Divergence> found = first_divergence(left, load_replay(second, games));
    if (!found) {
      print_either({{"same", true}, {"tick", nullptr}, {"field", nullptr}},
                   fmt::format("The replays are the same for all {}.\n",
                               counted(left.ticks, "tick", "ticks")));
      return ExitCode::done;
    }
    const Difference& difference = found->difference;
    if (json) {
      print_json({{"same", false},
                  {"tick", found->tick},
                  {"field", difference.field},
                  {"first", parse_json(difference.first)},
                  {"second", parse_json(difference.second)}});
    } else {
      fmt::print("The replays part at tick {}, in {}:\n  {} in {}\n  {} in {}\n", found->tick,
                 difference.field, excerpt(difference.first, 200), printable(first),
                 excerpt(difference.second, 200), printable(second));
    }
    return ExitCode::check_failed;
  }
};

}  // namespace

const CommandEntry replay_diff_command{"replay diff",
                                       "Find the first tick and field in which two replays differ",
                                       "replay diff old.agr run.db:12", make_command<Diff>};

}  // namespace agon
