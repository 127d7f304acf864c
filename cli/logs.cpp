#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "runtime/output.h"
#include "tournament/store/replay_source.h"

namespace agon {
namespace {

struct ShowLogs final : Command {
  std::string source;

  void declare(Options& options) override {
    options.text("REPLAY", source, "F.agr or RUN.db:MATCH");
  }

  ExitCode run(Games games) override {
    const Replay replay = load_replay(source, games);
    Json list = Json::array();
    for (int seat = 0; seat < replay.seats(); ++seat) {
      const auto notes = std::ranges::find(replay.notes, seat, &SeatNotes::seat);
      const std::string log = notes == replay.notes.end() ? "" : notes->log;
      list.push_back({{"seat", seat}, {"bot", replay.bots[seat]}, {"log", log}});
      if (json) continue;
      fmt::print("== seat {}, {}{}\n{}", seat, printable(replay.bots[seat]),
                 log.empty() ? ": no log" : "", printable_lines(log));
      for (const Forfeit& forfeit : replay.forfeits) {
        if (forfeit.seat != seat) continue;
        fmt::print("== {} at tick {}: {}\n", name_of(forfeit.fault.kind), forfeit.tick,
                   printable(forfeit.fault.detail));
      }
    }
    if (json) print_json(list);
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry logs_command{"logs", "Print what the bots of a match logged", "logs run.db:12",
                                make_command<ShowLogs>};

}  // namespace agon
