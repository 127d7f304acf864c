#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/run_files.h"
#include "command/choice_options.h"
#include "os/program.h"
#include "runtime/output.h"
#include "tournament/slurm.h"
#include "tournament/tournament_file.h"

namespace agon {
namespace {

struct PlayTournament final : Command {
  Choices flags;
  std::optional<int> slurm_tasks;
  std::vector<std::string> sbatch_options;

  void declare(Options& options) override {
    options.text("GAME", flags.game,
                 "the game, or a tournament file F.toml; without bots, its ladder plays");
    declare_game_options(options, flags);
    declare_seats_option(options, flags);
    declare_opening_options(options, flags);
    options.number("--seeds N", flags.seeds, 1, match_limit,
                   "seeds that each table plays (the game's default)");
    options.text("-o,--out RUN.db", flags.out, "a new file for the run (under results/runs/)");
    options.text("--gauntlet NAME", flags.gauntlet, "play only the tables with this bot");
    options.text("--entrants DIR", flags.entrants,
                 "enter each subfolder as a bot, built and run in the sandbox");
    options.text("--shard I/N", flags.shard, "play only part I of N, counted from 0");
    options.number("--slurm N", slurm_tasks, 1, shard_limit,
                   "submit N shards to Slurm, and a job that merges them");
    options.list("--sbatch OPTION...", sbatch_options,
                 "pass this on to sbatch, as in --sbatch=--time=2:00:00");
    declare_limit_options(options, flags);
    declare_jobs_option(options, flags.jobs);
  }

  ExitCode run(Games games) override {
    const Choices choices = with_any_file(flags, games);
    const Definition definition = define(choices, games);
    fmt::print(stderr, "{}", printable_lines(left_out_text(definition.left_out)));
    if (slurm_tasks && choices.shard)
      throw bad_input("--slurm makes its own shards. Leave --shard out.");
    if (!slurm_tasks && !sbatch_options.empty()) throw bad_input("--sbatch needs --slurm N.");
    const Path out = path_for_run(choices.out, definition.game->name);
    if (slurm_tasks) {
      submit(definition, out, choices.jobs);
    } else {
      Run run(out, definition, games);
      play_and_print(run, choices.jobs, games, json);
    }
    return ExitCode::done;
  }

  void submit(const Definition& definition, const Path& out, std::optional<int> jobs) const {
    const SlurmJobs submitted =
        submit_to_slurm(definition, *slurm_tasks, out, sbatch_options, jobs);
    const std::int64_t matches = Schedule(definition).matches();
    if (json) {
      return print_json({{"game", definition.game->name},
                         {"run", out},
                         {"scheduled", matches},
                         {"array_job", submitted.array},
                         {"merge_job", submitted.merge},
                         {"shards", submitted.folder}});
    }
    fmt::print(
        "Submitted {} as job array {}. Shards and logs are in {}.\nOnce job {} has merged them:\n  "
        "{} standings {}\n",
        counted(matches, "match", "matches"), submitted.array, submitted.folder.string(),
        submitted.merge, program_name(), shell_word(out.string()));
  }
};

}  // namespace

const CommandEntry tournament_command{
    "tournament", "Play a round robin and print the standings",
    "tournament {game} -b random -b 'mine=cmd:python3 bot.py' --seeds 200",
    make_command<PlayTournament>};

}  // namespace agon
