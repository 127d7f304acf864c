#include "cli/commands.h"
#include "cli/run_files.h"
#include "command/choice_options.h"
#include "tune/define.h"
#include "tune/parameters.h"

namespace agon {
namespace {

struct Tune final : Command {
  Choices choices;
  TuningChoices asked;

  void declare(Options& options) override {
    options.text("GAME", choices.game,
                 "the game; the first bot is tuned, and any others are a field to play against");
    options.add(
        "--param NAME=START,MIN,MAX...",
        "a number to tune, for {NAME} in the bot's spec; whole unless it has a point",
        [&](const std::string& line) { asked.parameters.push_back(parse_parameter(line)); });
    options.add("--params FILE...",
                "more of them, one to a line, also as for Fishtest or OpenBench",
                [&](const std::string& path) {
                  std::ranges::move(read_parameters(path), std::back_inserter(asked.parameters));
                });
    options.flag("--env", asked.environment,
                 "give those that the spec does not name as environment variables");
    declare_budget_options(options, asked);
    declare_comparison_options(options, choices);
  }

  ExitCode run(Games games) override {
    const Definition definition = define_tuning(choices, asked, games);
    Run run(path_for_run(choices.out, definition.game->name), definition, games);
    return play_and_print(run, choices.jobs, games, json);
  }
};

}  // namespace

const CommandEntry tune_command{
    "tune", "Find the numbers with which a bot plays best",
    "tune {game} --bot 'cmd:./bot {food}' --param food=3,0,10 --games 20000", make_command<Tune>};

}  // namespace agon
