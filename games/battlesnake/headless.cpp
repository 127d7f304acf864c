#include "games/battlesnake/bots/bots.h"
#include "runtime/make_game.h"
#include "sim/battlesnake/batch.h"

namespace agon::battlesnake {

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
  return game;
}

}  // namespace agon::battlesnake
