#include "cli/run_files.h"

#include "cli/progress_bar.h"
#include "cli/standings_output.h"
#include "cli/tuning_output.h"
#include "cli/verdict_output.h"
#include "os/interrupt.h"
#include "os/this_process.h"
#include "runtime/text.h"
#include "tournament/referees/account.h"
#include "tournament/trial.h"

namespace agon {
namespace {

std::string plan_of(const Run& run) {
  const Definition& definition = run.definition();
  const Schedule schedule(definition);
  if (!definition.additions.empty()) {
    return fmt::format("{}: {} on {} = {}, with those already stored", definition.game->name,
                       counted(std::ssize(definition.bots), "bot", "bots"),
                       counted(definition.seeds, "seed", "seeds"),
                       counted(schedule.matches() - schedule.dropped(), "match", "matches"));
  }
  std::string plan = fmt::format("{}: {} x {}{} x {} = {}", definition.game->name,
                                 counted(definition.seeds, "seed", "seeds"),
                                 counted(schedule.tables_per_seed(), "table", "tables"),
                                 schedule.sampled() ? " (a balanced choice)" : "",
                                 counted(definition.seats, "rotation", "rotations"),
                                 counted(schedule.matches(), "match", "matches"));
  if (definition.shard.count > 1)
    plan += fmt::format(", {} in this shard", schedule.matches_in(definition.shard));
  return plan;
}

void play_all(Run& run, std::optional<int> jobs) {
  announce(plan_of(run));
  const InterruptGuard guard;
  ProgressBar bar;
  run.play({.jobs = jobs, .on_progress = [&](RunProgress progress) { bar.update(progress); }});
}

void play_until_decided(Run& run, std::optional<int> jobs) {
  TrialRule rule(run.definition());
  announce(plan_of(run) + " at most");
  const InterruptGuard guard;
  StatusLine line;
  run.play({jobs, &rule, [&](RunProgress) {
              if (line.due()) line.draw(evidence_line(rule.verdict()));
            }});
}

}  // namespace

std::string referee_log_of(const MatchRecord& record) {
  if (referees::parse_account(record.account, record.bots.size()).log_cut)
    fmt::print(stderr, "The referee's log is cut short. To keep more, play with --set log_kb=N.\n");
  return referees::unpack_log(record.referee_log);
}

Path path_for_run(const std::optional<std::string>& out, std::string_view game) {
  if (out) return *out;
  const Path folder = "results/runs";
  create_directories(folder);
  return folder / fmt::format("{}-{}-{}.db", game, local_time_text("%Y%m%d-%H%M%S"), process_id());
}

void declare_budget_options(Options& options, TuningChoices& asked) {
  options.number("--games N", asked.games, 1, match_limit, "the games to tune for, in all");
  options.number("--confirm-seeds N", asked.confirm_seeds, 0, match_limit,
                 "fresh seeds on which the tuned values then play the start (a fifth as many)");
}

ExitCode play_and_print(Run& run, std::optional<int> jobs, Games games, bool json) {
  if (run.definition().tuning) {
    play_and_show_values(run, jobs);
  } else {
    run.definition().sequential_test.empty() ? play_all(run, jobs) : play_until_decided(run, jobs);
  }
  return print_standings(run.path(), games, {json});
}

}  // namespace agon
