#include "cli/commands.h"
#include "cli/standings_output.h"

namespace agon {
namespace {

struct ShowStandings final : Command {
  Path path;
  StandingsView view;

  void declare(Options& options) override {
    options.text("RUN.db", path, "the run");
    options.flag("--head-to-head", view.head_to_head, "show every pair, however many bots");
    options.text("--bot NAME", view.bot, "show this bot against each of the others");
    options.list("--where 'KEY>VALUE'...", view.where, "count only the matches with such data");
  }

  ExitCode run(Games games) override {
    view.json = json;
    return print_standings(path, games, view);
  }
};

}  // namespace

const CommandEntry standings_command{"standings",
                                     "Print the standings of a run, also while it is going",
                                     "standings run.db", make_command<ShowStandings>};

}  // namespace agon
