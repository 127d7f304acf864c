#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/output.h"
#include "replay/agr.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

struct ExportReplay final : Command {
  std::string source;
  Path out;

  void declare(Options& options) override {
    options.text("REPLAY", source, "F.agr or RUN.db:MATCH");
    options.text("-o,--out FILE", out, "a new file, F.agr");
  }

  ExitCode run(Games games) override {
    if (out.empty()) throw bad_input("no file to write is named. Add -o F.agr.");
    choose("file ending", out.extension().string(), name_list(".agr"));
    write_file(out, agr_text(load_replay(source, games)));
    if (json) print_json({{"file", out}});
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry replay_export_command{"replay export", "Write a replay to a file of its own",
                                         "replay export run.db:12 -o match.agr",
                                         make_command<ExportReplay>};

}  // namespace agon
