#include "games/games.h"

namespace agon {

Games standard_games() {
  static const std::vector<Game> games{snake_game(), battlesnake_game(), burger_game(),
                                       trek_game()};
  return games;
}

}  // namespace agon
