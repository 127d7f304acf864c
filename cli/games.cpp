#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "runtime/output.h"

namespace agon {
namespace {

struct ListGames final : Command {
  void declare(Options& /*options*/) override {}

  ExitCode run(Games games) override {
    Json list = Json::array();
    TextTable table("lll");
    table.add({"game", "seats", ""});
    for (const Game& game : games) {
      list.push_back({{"name", game.name},
                      {"summary", game.summary},
                      {"min_seats", game.min_seats},
                      {"max_seats", game.max_seats},
                      {"default_seats", game.default_seats},
                      {"default_seeds", game.default_seeds}});
      table.add({std::string(game.name), fmt::format("{}..{}", game.min_seats, game.max_seats),
                 std::string(game.summary)});
    }
    print_either(list, table.text());
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry games_command{"games", "List the games", "games", make_command<ListGames>};

}  // namespace agon
