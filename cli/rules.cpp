#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "command/choice_options.h"
#include "command/rules_page.h"
#include "runtime/json_writer.h"
#include "runtime/output.h"
#include "runtime/preset.h"
#include "runtime/settings.h"

namespace agon {
namespace {

struct ShowRules final : Command {
  std::string game_name;
  std::optional<std::string> preset;
  std::vector<std::string> assignments;

  void declare(Options& options) override {
    options.text("GAME", game_name, "the game");
    declare_preset_option(options, preset);
    options.list("--set KEY=VALUE...", assignments, "show a setting as changed");
  }

  ExitCode run(Games games) override {
    const Game& game = find_game(games, game_name);
    const Object config = configure(game, preset, assignments);
    if (!json) {
      fmt::print("{}", rules_page(game, config.value()));
      return ExitCode::done;
    }
    Json settings = Json::array();
    for (const Field& field : game.config_type->fields) {
      settings.push_back({{"name", field.name},
                          {"value", json_of(config.value()[field])},
                          {"range", accepted_values(field)},
                          {"about", field.note.about}});
    }
    Json presets = Json::array();
    for (const Preset* each : game.extensions.all<Preset>())
      presets.push_back(
          {{"name", each->name}, {"seats", each->seats}, {"settings", each->settings}});
    print_json({{"name", game.name},
                {"rules", game.rules_text},
                {"settings", settings},
                {"presets", presets}});
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry rules_command{"rules", "Show a game's rules and settings", "rules {game}",
                                 make_command<ShowRules>};

}  // namespace agon
