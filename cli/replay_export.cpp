#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "os/files.h"
#include "replay/agr.h"
#include "replay/official_files.h"
#include "runtime/output.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

struct ExportReplay final : Command {
  std::string source;
  Path out;

  void declare(Options& options) override {
    options.text("REPLAY", source, "F.agr or RUN.db:MATCH");
    options.text("-o,--out FILE", out,
                 "a new file: F.agr, or F.jsonl for Battlesnake's log format");
  }

  ExitCode run(Games games) override {
    if (out.empty()) throw bad_input("no file to write is named. Add -o F.agr.");
    const bool as_log =
        choose("file ending", out.extension().string(), name_list(".agr", ".jsonl")) == 1;
    const Replay replay = load_replay(source, games);
    const auto* official = replay.game->extensions.find<OfficialFiles>();
    if (as_log && official == nullptr) {
      throw bad_input("{} has no official log format. Export to F.agr, or use `replay dump`.",
                      replay.game->name);
    }
    write_file(out, as_log ? official->write_log(replay) : agr_text(replay));
    if (json) print_json({{"file", out}});
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry replay_export_command{"replay export", "Write a replay to a file of its own",
                                         "replay export run.db:12 -o match.agr",
                                         make_command<ExportReplay>};

}  // namespace agon
