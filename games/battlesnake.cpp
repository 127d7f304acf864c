#include "bots/builtin/battlesnake/bots.h"
#include "bots/http/http_bot.h"
#include "games/battlesnake/official.h"
#include "games/games.h"
#include "replay/scenes/scenes.h"
#include "runtime/make_game.h"
#include "sim/battlesnake/batch.h"

namespace agon {

Game battlesnake_game() {
  constexpr std::string_view rules_text =
#include "docs/games/battlesnake.md.inc"
      ;
  Game game = make_game<Battlesnake>(rules_text, battlesnake::add_bots);
  game.build_scene = battlesnake_scene;
  game.play_batch = [](Value prepared_config, Seed seed, std::int64_t matches) {
    const auto& config = prepared_config.as<battlesnake::Config>();
    const battlesnake::BatchEngine engine = batch_engine(config);
    return BatchRun{engine.play_randomly(config, Stream(seed), matches), matches, engine.lanes,
                    engine.name};
  };
  game.open_http_bot = http::open_bot;
  game.official_log = battlesnake::official_log;
  game.official_position = battlesnake::official_position;
  return game;
}

}  // namespace agon
