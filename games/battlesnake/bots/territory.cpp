#include "sim/battlesnake/territory.h"

#include "games/battlesnake/bots/bots.h"
#include "games/battlesnake/bots/chooser.h"

namespace agon::battlesnake {
namespace {

class Territorial : Chooser {
 public:
  explicit Territorial(const Seat<Battlesnake>& seat) : Chooser(seat) {}

  Move play(const View& view) {
    const Snake& self = view.snakes[seat_];
    const bool hungry = self.health < 40 || lead(view) < 2;
    return best_move(view, [&](const Option& option) {
      const Territory land = voronoi(view, config_, seat_, option.move);
      const int appetite = land.food_distance == 0 ? 0 : std::max(30 - land.food_distance, 0);
      const int cramp = std::max(self.length - land.own - land.contested, 0);
      return land.own + (hungry ? 10 * appetite : 0) - 3 * option.damage - 50 * cramp -
             (option.risky ? 400 : 0);
    });
  }
};

}  // namespace

void add_territory_bot(BotList<Battlesnake>& bots) {
  bots.add<Territorial>("territory", Ladder::on,
                        "keeps the most cells to itself, and eats when hungry or behind");
}

}  // namespace agon::battlesnake
