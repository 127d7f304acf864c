#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/run_files.h"
#include "os/files.h"
#include "os/this_process.h"
#include "replay/notes.h"
#include "runtime/output.h"
#include "tournament/store/replay_source.h"
#include "tournament/store/run_reader.h"

namespace agon {
namespace {

void require_ticks(const Replay& replay, int tick) {
  require_shown("tick", tick, replay.ticks);
  const auto has_ticks = [](const SeatNotes& notes) { return !notes.log_parts.empty(); };
  const auto has_log = [](const SeatNotes& notes) { return !notes.log.empty(); };
  if (std::ranges::any_of(replay.notes, has_log) && std::ranges::none_of(replay.notes, has_ticks)) {
    throw bad_input(
        "these logs were kept without their ticks, by an older agon or by a referee. Leave out "
        "--tick.");
  }
}

Json figures_at(const BotNotes& notes, int tick) {
  Json figures = Json::object();
  for (const Series& series : notes.series) {
    const Sample* sample = last_sample(series, tick);
    if (sample != nullptr && sample->tick == tick) figures[series.name] = sample->value;
  }
  return figures;
}

Json whole_notes_json(const BotNotes& notes) {
  Json json{{"log", notes.log}, {"parts", Json::array()}, {"series", Json::object()}};
  for (std::size_t part = 0; part < notes.log_parts.size(); ++part)
    json["parts"].push_back(
        {{"tick", notes.log_parts[part].tick}, {"log", text_of_part(notes, part)}});
  for (const Series& series : notes.series) {
    Json& samples = json["series"][series.name];
    for (const auto& [tick, value] : series.samples) samples.push_back({tick, value});
  }
  return json;
}

// "eval 0.25, move_ms 1.5" at a tick, or else the range of each series.
std::string figures_text(const BotNotes& notes, std::optional<int> tick) {
  std::vector<std::string> items;
  for (const Series& series : notes.series) {
    const Sample* sample = last_sample(series, tick.value_or(0));
    const auto [low, high] = std::ranges::minmax(series.samples, {}, &Sample::value);
    const std::string name = printable(series.name);
    if (!tick) {
      items.push_back(fmt::format("{} {:g} to {:g}", name, low.value, high.value));
    } else if (sample != nullptr && sample->tick == tick) {
      items.push_back(fmt::format("{} {}", name, sample->value));
    }
  }
  return items.empty() ? "" : fmt::format(" ({})", fmt::join(items, ", "));
}

void print_seat(const Replay& replay, int seat, const BotNotes& notes, std::optional<int> tick) {
  const std::string_view log = tick ? log_at(notes, *tick) : notes.log;
  fmt::print("== seat {}, {}{}{}\n{}", seat, printable(replay.bots[seat]),
             figures_text(notes, tick), log.empty() ? ": no log" : "", printable_lines(log));
  for (const Forfeit& forfeit : replay.forfeits) {
    if (forfeit.seat != seat || forfeit.tick != tick.value_or(forfeit.tick)) continue;
    fmt::print("== {} at tick {}: {}\n", name_of(forfeit.fault.kind), forfeit.tick,
               printable(forfeit.fault.detail));
  }
}

struct ShowLogs final : Command {
  std::string source;
  bool of_referee = false;
  std::optional<Path> out;
  std::optional<int> tick;

  void declare(Options& options) override {
    options.text("REPLAY", source, "F.agr or RUN.db:MATCH");
    options.number("--tick N", tick, 0, INT32_MAX,
                   "only what each logged while it chose in this state");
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
    if (tick && of_referee) throw bad_input("a referee's log has no ticks. Leave out --tick.");
    if (of_referee) {
      show_referee_log(from, games);
      return ExitCode::done;
    }
    // A referee's match has logs too, though it cannot be played back.
    const Replay replay =
        from.match ? RunReader(from.path, games).replay(*from.match) : load_replay(source, games);
    if (tick) require_ticks(replay, *tick);
    const SeatNotes none;
    Json list = Json::array();
    for (int seat = 0; seat < replay.seats(); ++seat) {
      const SeatNotes* found = notes_of(replay, seat);
      const BotNotes& notes = found != nullptr ? *found : none;
      if (!json) {
        print_seat(replay, seat, notes, tick);
        continue;
      }
      list.emplace_back(Json{{"seat", seat}, {"bot", replay.bots[seat]}})
          .update(tick ? Json{{"log", log_at(notes, *tick)}, {"figures", figures_at(notes, *tick)}}
                       : whole_notes_json(notes));
    }
    if (json) print_json(list);
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry logs_command{"logs", "Print what the bots of a match logged", "logs run.db:12",
                                make_command<ShowLogs>};

}  // namespace agon
