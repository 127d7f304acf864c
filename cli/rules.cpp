#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "command/rules_page.h"
#include "runtime/json_writer.h"
#include "runtime/output.h"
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

const CommandEntry rules_command{"rules", "Show a game's rules and settings", "rules snake",
                                 make_command<ShowRules>};

}  // namespace agon
