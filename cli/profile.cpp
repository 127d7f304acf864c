#include "profile/profile.h"

#include <nlohmann/json.hpp>

#include "bots/host.h"
#include "cli/commands.h"
#include "cli/profile_text.h"
#include "command/choice_options.h"
#include "os/cores.h"
#include "os/files.h"
#include "profile/profile_json.h"
#include "runtime/allocations/count.h"
#include "runtime/output.h"
#include "tournament/workers/pool.h"

namespace agon {
namespace {

struct ProfileTicks final : Command {
  Choices choices;
  double seconds = 3;
  bool batch = false;
  std::optional<Path> trace;
  std::optional<Path> compare;

  void declare(Options& options) override {
    options.text("GAME", choices.game, "the game; the bots take its seats in turn (random)");
    declare_game_options(options, choices);
    declare_seats_option(options, choices);
    options.real("--seconds S", seconds, 0.001, 3'600, "how long to measure (3)");
    options.flag("--batch", batch, "play many random matches at once, in a game that can");
    options.text("--trace F.json", trace, "write the slowest tick's match for Perfetto");
    options.text("--compare OLD.json", compare, "compare with an earlier `profile --json`");
    declare_limit_options(options, choices);
    declare_jobs_option(options, choices.jobs);
  }

  ExitCode run(Games games) override {
    fill_seats(find_game(games, choices.game));
    const Definition definition = define(choices, games);
    if (trace) require_new_file(*trace);
    const std::optional<Profile> old = compare ? read_profile(*compare) : std::optional<Profile>();
    const Profile* earlier = old ? &*old : nullptr;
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
    fmt::print("{}", watched ? run_in_host(context, work, blame) : work());
    return ExitCode::done;
  }

  // Returns what to print.
  std::string measure(const Definition& definition, BotContext& context,
                      const Profile* earlier) const {
    const Profile result =
        profile(definition, context,
                {Seconds(seconds), allocation_count, batch, trace.has_value(), earlier});
    if (trace) write_file(*trace, result.trace);
    if (json) return json_text(profile_json(result, earlier)) + '\n';
    std::string text = profile_text(definition, choices, result, earlier);
    if (trace)
      text += fmt::format("\nOpen {} at https://ui.perfetto.dev\n", printable(trace->string()));
    return text;
  }

  void fill_seats(const Game& game) {
    std::vector<Entrant>& bots = choices.bots;
    const int given = static_cast<int>(bots.size());
    const int seats = choices.seats.value_or(std::max(given, game.default_seats));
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
                                   "profile battlesnake --seats 4 --seconds 5",
                                   make_command<ProfileTicks>};

}  // namespace agon
