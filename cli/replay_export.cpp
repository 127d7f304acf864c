#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "command/choice_options.h"
#include "os/files.h"
#include "replay/agr.h"
#include "replay/official_files.h"
#include "replay/position.h"
#include "runtime/output.h"
#include "tournament/sharing.h"
#include "tournament/store/position_source.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

struct ExportReplay final : Command {
  std::string source;
  Path out;
  std::optional<int> tick;
  bool show_private = false;

  void declare(Options& options) override {
    options.text("REPLAY", source, "F.agr or RUN.db:MATCH");
    options.text("-o,--out FILE", out,
                 "a new file: F.agr, F.json for one position, or F.jsonl for the log of the game's "
                 "official engine");
    options.number("--tick N", tick, 0, 1'000'000'000, "the state to write as a position (0)");
    declare_privacy_option(options, show_private);
  }

  ExitCode run(Games games) override {
    if (out.empty()) throw bad_input("no file to write is named. Add -o F.agr.");
    constexpr auto endings = name_list(".agr", ".json", ".jsonl");
    const std::string_view ending =
        endings[choose("file ending", out.extension().string(), endings)];
    if (tick && ending != ".json")
      throw bad_input("--tick picks one position. Write it to F.json.");
    const Replay replay =
        show_private ? load_replay(source, games) : load_shared_replay(source, games);
    write_file(out, text_of(replay, ending, games));
    if (json) print_json({{"file", out}});
    return ExitCode::done;
  }

  [[nodiscard]] std::string text_of(const Replay& replay, std::string_view ending,
                                    Games games) const {
    if (ending == ".agr") return agr_text(replay);
    if (ending == ".json") {
      // Read as `--from` reads it, which also keeps the seat that an official file calls "you".
      const std::string place =
          tick.value_or(0) == 0 ? source : fmt::format("{}:{}", source, *tick);
      return position_text(load_position(place, *replay.game, games), *replay.game);
    }
    if (const auto* official = replay.game->extensions.find<OfficialFiles>())
      return official->write_log(replay);
    throw bad_input("{} has no official log format. Export to F.agr, or use `replay dump`.",
                    replay.game->name);
  }
};

}  // namespace

const CommandEntry replay_export_command{
    "replay export", "Write a replay, or one position of it, to a file",
    "replay export run.db:12 -o match.agr", make_command<ExportReplay>};

}  // namespace agon
