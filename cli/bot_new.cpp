#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "bots/starters/starters.h"
#include "cli/commands.h"
#include "os/program.h"
#include "runtime/output.h"

namespace agon {
namespace {

struct NewBot final : Command {
  std::string language;
  std::string game_name;
  Path folder;

  void declare(Options& options) override {
    options.text("LANGUAGE", language, fmt::format("{}", fmt::join(starter_languages(), ", ")));
    options.text("GAME", game_name, "the game that it plays");
    options.text("DIR", folder, "the folder for its files");
  }

  ExitCode run(Games games) override {
    const Game& game = find_game(games, game_name);
    const Starter starter = write_starter(language, game, folder);
    const std::string spec = shell_word(starter.spec);
    const std::string check = fmt::format("{} bot check {} {}", program_name(), game.name, spec);
    std::string enter = fmt::format("{} tournament {} -b {}", program_name(), game.name, spec);
    for (int seat = 1; seat < std::max(game.default_seats, 2); ++seat) enter += " -b random";
    enter += " --seeds 10";
    std::string text;
    for (const Path& file : starter.files) text += fmt::format("Wrote {}\n", file.string());
    if (!starter.build_command.empty())
      text += fmt::format("\nBuild it:\n  {}\n", starter.build_command);
    text += fmt::format("\nCheck it:\n  {}\n\nEnter it:\n  {}\n", check, enter);
    print_either({{"files", starter.files},
                  {"build", starter.build_command.empty() ? Json() : Json(starter.build_command)},
                  {"spec", starter.spec},
                  {"command", enter}},
                 printable_lines(text));
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry bot_new_command{"bot new", "Write a starter bot", "bot new python {game} mybot",
                                   make_command<NewBot>};

}  // namespace agon
