#include "cli/commands.h"
#include "cli/standings_output.h"

namespace agon {
namespace {

struct ShowStandings final : Command {
  Path path;

  void declare(Options& options) override { options.text("RUN.db", path, "the run"); }

  ExitCode run(Games games) override {
    print_standings(path, games, json);
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry standings_command{"standings",
                                     "Print the standings of a run, also while it is going",
                                     "standings run.db", make_command<ShowStandings>};

}  // namespace agon
