#include "tournament/store/merge.h"

#include "cli/commands.h"
#include "cli/run_files.h"
#include "cli/standings_output.h"
#include "os/interrupt.h"

namespace agon {
namespace {

struct Merge final : Command {
  std::vector<Path> shards;
  std::optional<std::string> out;

  void declare(Options& options) override {
    options.list("RUN.db...", shards, "every shard, in any order");
    options.text("-o,--out ALL.db", out, "a new file for the whole run (under results/runs/)");
  }

  ExitCode run(Games games) override {
    const Path whole = path_for_run(out, "merged");
    {
      const InterruptGuard guard;
      merge_shards(shards, whole, games);
    }
    return print_standings(whole, games, {json});
  }
};

}  // namespace

const CommandEntry merge_command{"merge", "Join the shards of a run",
                                 "merge 0.db 1.db --out all.db", make_command<Merge>};

}  // namespace agon
