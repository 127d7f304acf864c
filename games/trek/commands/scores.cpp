#include <nlohmann/json.hpp>

#include "games/trek/commands/options.h"
#include "games/trek/parts.h"
#include "games/trek/server/scoreboard.h"
#include "os/program.h"
#include "runtime/output.h"

namespace agon {
namespace {

struct ShowScores final : Command {
  galaxy::PlaceChoices choices;

  void declare(Options& options) override { declare_place_options(options, choices); }

  ExitCode run(Games /*games*/) override {
    const galaxy::Places places = galaxy::settle_places(choices);
    const auto state = galaxy::Folder::find(places.state, places.group);
    Json list = Json::array();
    TextTable table("lrrrrr");
    table.add({"name", "games", "points", "kills", "deaths", "best game"});
    for (const auto& [name, games, points, kills, deaths, best] :
         state ? galaxy::read_scores(*state) : std::vector<galaxy::Score>{}) {
      list.push_back({{"name", name},
                      {"games", games},
                      {"points", points},
                      {"kills", kills},
                      {"deaths", deaths},
                      {"best", best}});
      table.add({name, std::to_string(games), std::to_string(points), std::to_string(kills),
                 std::to_string(deaths), std::to_string(best)});
    }
    if (json) {
      print_json(list);
    } else if (list.empty()) {
      fmt::print("No scores yet. To play: {} join trek\n", program_name());
    } else {
      fmt::print("{}", table.text());
    }
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry scores_command{"scores", "Show the scoreboard of shared trek", "scores",
                                  make_command<ShowScores>};

}  // namespace agon
