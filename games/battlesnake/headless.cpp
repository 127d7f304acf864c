#include "games/battlesnake/bots/bots.h"
#include "games/battlesnake/observations.h"
#include "runtime/clocked_bot.h"
#include "runtime/make_game.h"
#include "runtime/preset.h"
#include "sim/battlesnake/batch.h"

namespace agon::battlesnake {
namespace {

// The ladders of play.battlesnake.com. Each names all that it fixes, so that it also holds over the
// settings of a position.
Preset ladder(std::string_view name, int seats, std::initializer_list<std::string> own) {
  Preset preset{name,
                seats,
                {"ruleset=standard", "map=standard", "width=11", "height=11", "food_chance=15",
                 "minimum_food=1", "hazard_damage=14", "shrink_every=25"}};
  preset.settings.insert(preset.settings.end(), own);
  return preset;
}

}  // namespace

Game headless_game() {
  constexpr std::string_view rules_text =
#include "docs/games/battlesnake.md.inc"
      ;
  Game game = make_game<Battlesnake>(rules_text, add_bots);
  game.play_batch = [](Value prepared_config, Seed seed, std::int64_t matches) {
    const auto& config = prepared_config.as<Config>();
    const BatchEngine engine = batch_engine(config);
    return BatchRun{engine.play_randomly(config, Stream(seed), matches), matches, engine.lanes,
                    engine.name};
  };
  game.extensions.add(ClockedBot{"expert", "ms", "expert:nodes=300"});
  game.extensions.add(ladder("standard", 4, {}));
  game.extensions.add(ladder("duels", 2, {}));
  game.extensions.add(ladder("royale", 4, {"map=royale"}));
  game.extensions.add(ladder(
      "constrictor", 4, {"ruleset=constrictor", "map=empty", "food_chance=0", "minimum_food=0"}));
  add_learning(game);
  return game;
}

}  // namespace agon::battlesnake
