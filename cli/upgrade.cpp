#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "runtime/output.h"
#include "tournament/store/run_reader.h"
#include "tournament/store/run_writer.h"

namespace agon {
namespace {

struct Upgrade final : Command {
  Path path;

  void declare(Options& options) override {
    options.text("RUN.db", path, "the run, which is changed in place; no bot is started");
  }

  ExitCode run(Games games) override {
    std::ignore = RunReader(path, games);
    RunWriter writer(path);
    const std::int64_t added = writer.add_missing_causes(games);
    writer.commit();
    writer.finish();
    const bool complete = !RunReader(path, games).lacks_causes();
    print_either(
        {{"upgraded", added}, {"complete", complete}},
        printable_lines(fmt::format(
            "Stored the causes of {} in {}.{}", counted(added, "match", "matches"), path.string(),
            complete ? "" : "\nOthers have none, since the game no longer plays them the same.")));
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry upgrade_command{"upgrade", "Store the causes that an older run lacks, for SQL",
                                   "upgrade run.db", make_command<Upgrade>};

}  // namespace agon
