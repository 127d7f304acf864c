#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "runtime/json_writer.h"
#include "runtime/output.h"
#include "runtime/settings.h"

namespace agon {
namespace {

// Such as "depth=3,careful=true".
std::string parameters_text(Value parameters) {
  std::vector<std::string> parts;
  for (const Field& field : parameters.type().fields)
    parts.push_back(fmt::format("{}={}", field.name, typed_text(parameters[field])));
  return fmt::format("{}", fmt::join(parts, ","));
}

struct ListBots final : Command {
  std::optional<std::string> game_name;

  void declare(Options& options) override { options.text("[GAME]", game_name, "only this game's"); }

  ExitCode run(Games games) override {
    Json list = Json::array();
    TextTable table("llll");
    table.add({"game", "bot", "ladder", ""});
    for (const Game& game : game_name ? Games(&find_game(games, *game_name), 1) : games) {
      int rung = 0;
      for (const BuiltinBot& bot : game.bots) {
        list.push_back({{"name", bot.name},
                        {"game", game.name},
                        {"about", bot.about},
                        {"ladder", bot.on_ladder},
                        {"parameters", json_of(bot.parameters.value())}});
        table.add({std::string(game.name), std::string(bot.name),
                   bot.on_ladder ? std::to_string(++rung) : "", std::string(bot.about)});
        const std::string parameters = parameters_text(bot.parameters.value());
        if (!parameters.empty())
          table.add({"", "", "", fmt::format("  {}:{}", bot.name, parameters)});
      }
    }
    print_either(list, table.text());
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry bots_command{"bots", "List the built-in bots", "bots {game}",
                                make_command<ListBots>};

}  // namespace agon
