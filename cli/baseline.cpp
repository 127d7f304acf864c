#include <nlohmann/json.hpp>

#include "bots/redactor.h"
#include "check/report.h"
#include "check/versions.h"
#include "cli/commands.h"
#include "os/files.h"
#include "replay/agr.h"
#include "replay/playback.h"
#include "runtime/json_writer.h"
#include "runtime/output.h"
#include "tournament/schedule.h"

namespace agon {
namespace {

struct ShowBaseline final : Command {
  Path file;
  std::optional<std::string> match_text;
  std::optional<std::string> only_tick;
  std::optional<Path> out;
  bool now = false;

  void declare(Options& options) override {
    options.text("F.toml", file, "the tournament file");
    options.text("[MATCH]", match_text, "print this match's states, and not the list of matches");
    options.text("--tick N", only_tick, "print only this state");
    options.text("-o,--out F.agr", out, "write the match as a replay instead");
    options.flag("--now", now, "the match as it plays today, and not as it was recorded");
  }

  ExitCode run(Games games) override {
    if (!match_text && (only_tick || out || now))
      throw bad_input("--tick, -o and --now are about one match. Give its number after the file.");
    if (out && only_tick) throw bad_input("a replay holds every tick. Leave --tick or -o out.");
    if (out) require_new_file(*out);
    if (!match_text) {
      list_matches(read_tournament_to_check(file, games).definition);
    } else if (out) {
      write_file(*out, agr_text(replay(read_tournament_to_check(file, games).definition)));
      if (json) print_json({{"replay", *out}});
    } else if (now) {
      print_replay(replay(read_tournament_to_check(file, games).definition));
    } else {
      print_recorded(read_baseline(baseline_path(file)));
    }
    return ExitCode::done;
  }

  [[nodiscard]] int match_among(std::int64_t matches) const {
    return static_cast<int>(parse_integer("the match", match_text.value_or(""), 0, matches - 1));
  }

  // The first and last tick to print.
  [[nodiscard]] std::pair<int, int> ticks_within(int ticks) const {
    if (!only_tick) return {0, ticks};
    const int tick = static_cast<int>(parse_integer("--tick", *only_tick, 0, ticks));
    return {tick, tick};
  }

  [[nodiscard]] Replay replay(const Definition& definition) const {
    const int match = match_among(Schedule(definition).matches());
    if (now) return present_replay(definition, match);
    return recorded_replay(comparable_baseline(file, definition), definition, match);
  }

  static void print_state(LineOutput& lines, int tick, Value state) {
    const Json line{{"tick", tick}, {"state", json_of(state)}};
    lines.next().append(json_text(line) + '\n');
  }

  void print_replay(const Replay& played) const {
    const auto [first, last] = ticks_within(played.ticks);
    Playback playback(played);
    LineOutput lines(json);
    for (int tick = first; tick <= last; ++tick) {
      playback.seek(tick);
      print_state(lines, tick, playback.simulation().snapshot());
    }
    lines.finish();
  }

  void print_recorded(const Baseline& baseline) const {
    const int match = match_among(std::ssize(baseline.matches));
    const std::pair<int, int> ticks = ticks_within(baseline.matches[match].ticks);
    LineOutput lines(json);
    for_each_recorded_state(baseline, match, ticks.second, [&](int tick, Value state) {
      if (tick >= ticks.first) print_state(lines, tick, state);
    });
    lines.finish();
  }

  void list_matches(const Definition& definition) const {
    const Baseline baseline = comparable_baseline(file, definition);
    const Schedule schedule(definition);
    const Redactor redactor(*definition.game, definition.bots);
    Json matches = Json::array();
    TextTable table("rrrl");
    table.add({"match", "seed", "ticks", "bots"});
    for (std::int64_t number = 0; number < schedule.matches(); ++number) {
      const Fixture fixture = schedule[number];
      const auto& [ticks, digest, placings] = baseline.matches[number];
      table.add({std::to_string(number), std::to_string(fixture.seed), std::to_string(ticks),
                 lineup_text(definition, fixture)});
      Json seats;
      for (int seat = 0; seat < definition.seats; ++seat) {
        const Entrant& bot = definition.bots[fixture.bots[seat]];
        const auto [rank, score] = placings[seat];
        seats.push_back(
            {{"bot", bot.name}, {"spec", redactor.spec(bot)}, {"rank", rank}, {"score", score}});
      }
      matches.push_back({{"match", number},
                         {"seed", fixture.seed},
                         {"ticks", ticks},
                         {"digest", hex(digest)},
                         {"seats", seats}});
    }
    print_either({{"tournament", parse_json(baseline.terms)}, {"matches", matches}}, table.text());
  }
};

}  // namespace

const CommandEntry baseline_command{"baseline", "Show a baseline's matches, as recorded or as now",
                                    "baseline duel.toml 12 --tick 40", make_command<ShowBaseline>};

}  // namespace agon
