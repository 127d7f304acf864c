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
    Json settings = Json::array();
    TextTable table("llll");
    table.add({"setting", "value", "range", "meaning"});
    for (const Field& field : game.config_type->fields) {
      const Value value = config.value()[field];
      settings.push_back({{"name", field.name},
                          {"value", parse_json(json_text(value))},
                          {"range", accepted_values(field)},
                          {"about", field.note.about}});
      table.add({std::string(field.name), excerpt(typed_text(value), 20), accepted_values(field),
                 std::string(field.note.about)});
    }
    if (json)
      print_json({{"name", game.name}, {"rules", game.rules_text}, {"settings", settings}});
    else
      fmt::print("{}\n## Settings\n\nChange one with --set KEY=VALUE.\n\n{}", game.rules_text,
                 table.text());
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry rules_command{"rules", "Show a game's rules and settings", "rules snake",
                                 make_command<ShowRules>};

}  // namespace agon
