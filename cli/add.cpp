#include "cli/commands.h"
#include "cli/run_files.h"
#include "command/choice_options.h"

namespace agon {
namespace {

struct AddBots final : Command {
  Path path;
  Newcomers newcomers;
  std::optional<int> jobs;

  void declare(Options& options) override {
    options.text("RUN.db", path, "the run");
    declare_bot_option(options, newcomers.bots);
    options.list("--retire NAME...", newcomers.retiring,
                 "this bot of the run keeps its results, and plays no more");
    declare_jobs_option(options, jobs);
  }

  ExitCode run(Games games) override {
    if (newcomers.bots.empty()) throw bad_input("add needs a bot. Give one with -b.");
    Run run(path, games, newcomers);
    return play_and_print(run, jobs, games, json);
  }
};

}  // namespace

const CommandEntry add_command{"add", "Enter a bot in a stored run, and play only its matches",
                               "add run.db -b kept:v2", make_command<AddBots>};

}  // namespace agon
