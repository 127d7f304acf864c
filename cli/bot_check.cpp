#include "tournament/bot_check.h"

#include <nlohmann/json.hpp>

#include "bots/process/log.h"
#include "cli/commands.h"
#include "command/choice_options.h"
#include "runtime/output.h"

namespace agon {
namespace {

void print_text(const Definition& definition, const BotCheck& check) {
  const std::string name = printable(definition.bots[0].name);
  const int move_ms = definition.limits.move_ms;
  if (check.moves > 0) {
    fmt::print("{} made {} in {:.2f} ms each. The slowest took {:.1f} ms, of {}.\n", name,
               counted(check.moves, "move", "moves"), check.mean_ms, check.slowest_ms, move_ms);
  }
  for (const Finding& problem : check.problems) {
    fmt::print("Problem ({}): {}", problem.kind,
               printable_lines(problem.detail + quoted_ending(problem.log)));
  }
  if (!check.problems.empty()) return;
  if (check.slowest_ms > move_ms) {
    fmt::print("A move over the limit draws on a bank of {} ms a match.\n",
               definition.limits.bank_ms);
  }
  fmt::print(
      "{} is fine: it keeps to the protocol and the limits, and repeats its moves on one seed.\n",
      name);
}

struct CheckBot final : Command {
  Choices choices;
  std::string spec;

  void declare(Options& options) override {
    options.text("GAME", choices.game, "the game");
    options.text("BOT", spec, "the bot, as -b takes it; `random` takes the other seats");
    declare_match_options(options, choices);
    declare_seats_option(options, choices);
    declare_limit_options(options, choices);
  }

  ExitCode run(Games games) override {
    const int seats = choices.seats.value_or(choices.default_seats(find_game(games, choices.game)));
    choices.bots.assign(std::max(seats, 1), {.spec = "random"});
    choices.bots[0] = parse_entrant(spec, std::filesystem::current_path());
    const Definition definition = define(choices, games);
    const BotCheck check = check_bot(definition);
    if (json) {
      Json problems = Json::array();
      for (const auto& [kind, detail, log] : check.problems) {
        problems.push_back({{"kind", kind}, {"detail", detail}, {"log", log}});
      }
      print_json({{"bot", definition.bots[0].name},
                  {"ok", problems.empty()},
                  {"moves", check.moves},
                  {"mean_ms", check.mean_ms},
                  {"slowest_ms", check.slowest_ms},
                  {"problems", problems}});
    } else {
      print_text(definition, check);
    }
    return check.problems.empty() ? ExitCode::done : ExitCode::check_failed;
  }
};

}  // namespace

const CommandEntry bot_check_command{
    "bot check", "Test a bot for protocol, speed and repeatable moves",
    "bot check {game} 'cmd:python3 mybot/bot.py'", make_command<CheckBot>};

}  // namespace agon
