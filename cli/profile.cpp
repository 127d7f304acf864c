#include "profile/profile.h"

#include <nlohmann/json.hpp>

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

    const Profile result = profile(
        definition, {Seconds(seconds), allocation_count, batch, trace.has_value(), earlier});
    if (trace) write_file(*trace, result.trace);
    if (json) {
      print_json(profile_json(result, earlier));
      return ExitCode::done;
    }
    fmt::print("{}", profile_text(definition, choices, result, earlier));
    if (trace) fmt::print("\nOpen {} at https://ui.perfetto.dev\n", printable(trace->string()));
    return ExitCode::done;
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
