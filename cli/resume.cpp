#include "cli/commands.h"
#include "cli/run_files.h"
#include "command/choice_options.h"

namespace agon {
namespace {

struct Resume final : Command {
  Path path;
  std::optional<std::int64_t> seeds;
  TuningChoices asked;
  std::optional<int> jobs;

  void declare(Options& options) override {
    options.text("RUN.db", path, "the run");
    options.number("--seeds N", seeds, 1, match_limit, "extend it to this many seeds in all");
    declare_budget_options(options, asked);
    declare_jobs_option(options, jobs);
  }

  ExitCode run(Games games) override {
    if (seeds && (asked.games || asked.confirm_seeds))
      throw bad_input(
          "--seeds extends a tournament, and --games or --confirm-seeds a tuning run. Give only "
          "one kind.");
    Run run(path, games, seeds);
    if (asked.games || asked.confirm_seeds) {
      if (!run.definition().tuning)
        throw bad_input("only a tuning run has such a budget. Extend this one with --seeds.");
      run.retune(with_budget(run.definition(), asked));
    }
    return play_and_print(run, jobs, games, json);
  }
};

}  // namespace

const CommandEntry resume_command{"resume", "Finish a run that was stopped, or add seeds to it",
                                  "resume run.db --seeds 1000", make_command<Resume>};

}  // namespace agon
