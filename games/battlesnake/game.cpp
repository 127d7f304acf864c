#include "bots/process/turn_writer.h"
#include "bots/starters/starters.h"
#include "games/battlesnake/bots/bots.h"
#include "games/battlesnake/http/http_bot.h"
#include "games/battlesnake/official.h"
#include "games/battlesnake/parts.h"
#include "games/battlesnake/review/review.h"
#include "games/games.h"
#include "replay/official_files.h"
#include "replay/reviewer.h"

namespace agon {

Game battlesnake_game() {
  static constexpr StarterFile starters[] = {
#include "games/battlesnake/starters.inc"
  };
  Game game = battlesnake::headless_game();
  game.build_scene = battlesnake_scene;
  game.extensions.add(battlesnake_hooks());
  game.extensions.add(Starters{starters});
  game.extensions.add(battlesnake::http::url_kind());
  game.extensions.add(battlesnake::http::server_kind());
  game.extensions.add(battlesnake_serve_command);
  game.extensions.add(battlesnake_review_command);
  game.extensions.add(Reviewer{battlesnake::review::annotate_all_seats});
  game.extensions.add(OfficialFiles{battlesnake::official_log, battlesnake::official_position,
                                    battlesnake::official_replay});
  game.extensions.add(TurnCount{[](const Simulation& simulation) {
    return simulation.view(/*seat=*/0).as<Battlesnake::View>().turn;
  }});
  return game;
}

}  // namespace agon
