#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/run_files.h"
#include "os/files.h"
#include "os/this_process.h"
#include "runtime/output.h"
#include "tournament/store/replay_source.h"
#include "tournament/store/run_reader.h"

namespace agon {
namespace {

struct ShowLogs final : Command {
  std::string source;
  bool of_referee = false;
  std::optional<Path> out;

  void declare(Options& options) override {
    options.text("REPLAY", source, "F.agr or RUN.db:MATCH");
    options.flag("--referee", of_referee, "print the referee's own log instead");
    options.text("-o,--out FILE", out, "with --referee: write it to a new file, for its viewer");
  }

  void show_referee_log(const ReplaySource& from, Games games) const {
    std::optional<RunReader> run;
    if (from.match) run.emplace(from.path, games);
    if (!run || !run->definition().referee)
      throw bad_input("--referee needs a match that a referee played, as RUN.db:MATCH.");
    const std::string log = referee_log_of(run->match(*from.match));
    if (out) write_file(*out, log);
    if (json) {
      print_json(out ? Json{{"file", *out}} : Json{{"log", log}});
    } else if (!out) {
      fmt::print("{}", prints_to_terminal() ? printable_lines(log) : log);
    }
  }

  ExitCode run(Games games) override {
    const ReplaySource from = parse_replay_source(source);
    if (out && !of_referee) throw bad_input("--out is for the referee's log. Add --referee.");
    if (of_referee) {
      show_referee_log(from, games);
      return ExitCode::done;
    }
    // A referee's match has logs too, though it cannot be played back.
    const Replay replay =
        from.match ? RunReader(from.path, games).replay(*from.match) : load_replay(source, games);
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
