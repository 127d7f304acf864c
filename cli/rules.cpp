#include "cli/rules.h"

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/output.h"
#include "runtime/json_writer.h"
#include "runtime/settings.h"

namespace agon {
namespace {

struct ShowRules final : Command {
  std::string game_name;
  std::vector<std::string> assignments;

  void declare(Options& options) override {
    options.text("GAME", game_name, "the game");
    options.list("--set KEY=VALUE...", assignments, "show a setting as changed");
  }

  ExitCode run(Games games) override {
    const Game& game = find_game(games, game_name);
    const Object config = game.configure(assignments);
    if (!json) {
      fmt::print("{}", rules_page(game, config.value()));
      return ExitCode::done;
    }
    Json settings = Json::array();
    for (const Field& field : game.config_type->fields) {
      settings.push_back({{"name", field.name},
                          {"value", parse_json(json_text(config.value()[field]))},
                          {"range", accepted_values(field)},
                          {"about", field.note.about}});
    }
    print_json({{"name", game.name}, {"rules", game.rules_text}, {"settings", settings}});
    return ExitCode::done;
  }
};

}  // namespace

std::string rules_page(const Game& game, Value config) {
  TextTable table("llll");
  table.add({"setting", "value", "range", "meaning"});
  for (const Field& field : game.config_type->fields) {
    table.add({std::string(field.name), excerpt(typed_text(config[field]), 20),
               accepted_values(field), std::string(field.note.about)});
  }
  return fmt::format("{}\n## Settings\n\nChange one with --set KEY=VALUE.\n\n{}", game.rules_text,
                     table.text());
}

const CommandEntry rules_command{"rules", "Show a game's rules and settings", "rules snake",
                                 make_command<ShowRules>};

}  // namespace agon
