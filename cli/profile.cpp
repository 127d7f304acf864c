#include "profile/profile.h"

#include <nlohmann/json.hpp>

#include "bots/host.h"
#include "cli/commands.h"
#include "cli/profile_text.h"
#include "command/choice_options.h"
#include "os/allocations/count.h"
#include "os/cores.h"
#include "os/files.h"
#include "profile/profile_json.h"
#include "runtime/json.h"
#include "tournament/sharing.h"
#include "tournament/workers/pool.h"

namespace agon {
namespace {

struct ProfileTicks final : Command {
  Choices choices;
  std::optional<double> seconds;
  bool batch = false;
  bool instructions = false;
  GateLimits limits;
  bool show_private = false;
  std::optional<Path> trace;
  std::optional<Path> compare;
  std::optional<Path> junit;
  std::optional<Path> count_job;

  void declare(Options& options) override {
    options.text("GAME", choices.game, "the game; the bots take its seats in turn (random)");
    declare_game_options(options, choices);
    declare_seats_option(options, choices);
    options.real("--seconds S", seconds, 0.001, 3'600,
                 "how long to time (3, or 1 with --instructions)");
    options.flag("--batch", batch, "play many random matches at once, in a game that can");
    options.flag("--instructions", instructions, "also count instructions a tick, with valgrind");
    options.text("--trace F.json", trace, "write the slowest tick's match for Perfetto");
    options.text("--compare OLD.json", compare, "compare with an earlier `profile --json`");
    options.real("--max-slowdown PERCENT", limits.slowdown_percent, 0, 1e6,
                 "fail if a tick costs this much more than in --compare");
    options.real("--max-allocations N", limits.allocations_per_tick, 0, 1e9,
                 "fail if the average tick allocates more often than this");
    declare_junit_option(options, junit);
    options.text(fmt::format("{} FOLDER", count_job_option), count_job, "");
    declare_privacy_option(options, show_private);
    declare_limit_options(options, choices);
    declare_jobs_option(options, choices.jobs);
  }

  ExitCode run(Games games) override {
    if (count_job) {
      run_count_job(*count_job, games, allocation_count);
      return ExitCode::done;
    }
    require_sound_gate();
    try {
      return run_profile(games);
    } catch (const Error& error) {
      // An old report must not be left to stand for this run.
      if (junit) write_file(*junit, gate_junit(choices.game, error), IfExists::replace);
      throw;
    }
  }

  void require_sound_gate() const {
    if (limits.slowdown_percent && !compare) {
      throw bad_input(
          "--max-slowdown needs --compare OLD.json. Make that file with `profile GAME "
          "--instructions --json`.");
    }
    if (junit && !limits.any())
      throw bad_input("--junit has nothing to report. Add --max-slowdown or --max-allocations.");
    if (limits.allocations_per_tick && !allocations_are_counted()) {
      throw bad_input(
          "this program has an allocator of its own, whose calls cannot be counted. Build it "
          "without that, or leave out --max-allocations.");
    }
  }

  ExitCode run_profile(Games games) {
    fill_seats(find_game(games, choices.game));
    // Two profiles can be compared only if they play the same matches.
    choices.seed = choices.seed.value_or("1");
    const Definition definition = define(choices, games);
    if (trace) require_new_file(*trace);
    const std::optional<Profile> old = compare ? read_profile(*compare) : std::optional<Profile>();
    const Profile* earlier = old ? &*old : nullptr;
    if (limits.slowdown_percent && earlier->instructions.has_value() != instructions) {
      throw bad_input(
          "only one of the two profiles counts instructions, so the limit would be judged by time, "
          "which varies. Give --instructions to both.");
    }
    try_out_bots(definition);
    // As in a tournament, where a program shares the core of the worker that it talks to.
    if (definition.has_bot(&BotKind::has_process)) pin_to_core(available_cores().front());

    BotContext context(*definition.game, definition.limits);
    const auto work = [&] { return measure(definition, context, earlier); };
    const auto blame = [&](const FatalCall& fatal) {
      return machine_failed("bot '{}' {} at tick {}. Mend it, or raise the limit.",
                            printable(definition.bots[fatal.call.seat].name), fatal.fault.detail,
                            std::max(fatal.call.tick, 0));
    };
    // Without a plugin to watch, the matches stay in this process, where a debugger sees them.
    const bool watched = definition.has_bot(&BotKind::in_worker);
    const std::string outcome = watched ? run_in_host(context, work, blame) : work();
    fmt::print("{}", outcome.substr(1));
    return static_cast<ExitCode>(outcome[0]);
  }

  // Returns one byte of exit code and then what to print, since only text comes back from a host.
  std::string measure(const Definition& definition, BotContext& context,
                      const Profile* earlier) const {
    Profile result = profile(definition, context,
                             {.time = Seconds(seconds.value_or(instructions ? 1 : 3)),
                              .count_allocations = allocation_count,
                              .batch = batch,
                              .trace = trace.has_value(),
                              .earlier = earlier,
                              .instructions = instructions,
                              .gated = limits.slowdown_percent.has_value()});
    const Redactor redactor = redactor_for(definition, show_private);
    if (result.fault) result.fault = redactor.message(*result.fault);
    if (trace) write_file(*trace, result.trace);
    const Gate gate = judge_profile(result, earlier, limits);
    if (junit) write_file(*junit, gate_junit(choices.game, gate), IfExists::replace);
    const auto code = static_cast<char>(gate.passed() ? ExitCode::done : ExitCode::check_failed);
    if (json) return code + json_text(profile_json(result, earlier, gate)) + '\n';
    Definition shown = definition;
    for (Entrant& bot : shown.bots) bot.spec = redactor.spec(bot);
    std::string text = profile_text(shown, choices, result, earlier);
    if (trace)
      text += fmt::format("\nOpen {} at https://ui.perfetto.dev\n", printable(trace->string()));
    return code + text + gate_text(gate);
  }

  void fill_seats(const Game& game) {
    std::vector<Entrant>& bots = choices.bots;
    const int given = static_cast<int>(bots.size());
    const int seats = choices.seats.value_or(std::max(given, choices.default_seats(game)));
    if (given > seats) {
      throw bad_input("{} cannot share {}. Raise --seats, or leave it out.",
                      counted(given, "bot", "bots"), counted(seats, "seat", "seats"));
    }
    for (int seat = given; seat < seats; ++seat) {
      bots.push_back(given == 0 ? Entrant{.spec = "random"} : bots[seat % given]);
      bots.back().name.clear();
    }
    choices.seats = seats;
  }
};

}  // namespace

const CommandEntry profile_command{"profile", "Time the tick loop on one core",
                                   "profile {game} --seconds 5", make_command<ProfileTicks>};

}  // namespace agon
