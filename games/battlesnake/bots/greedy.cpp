#include "games/battlesnake/bots/bots.h"
#include "games/battlesnake/bots/chooser.h"
#include "sim/battlesnake/territory.h"

namespace agon::battlesnake {
namespace {

class Greedy : Chooser {
 public:
  explicit Greedy(const Seat<Battlesnake>& seat) : Chooser(seat) {}

  Move play(const View& view) {
    return best_move(view, [&](const Option& option) {
      const int distance = flood_fill(view, config_, seat_, option.move).food_distance;
      return -(distance == 0 ? max_cells : distance) - option.damage - (option.risky ? 1000 : 0);
    });
  }
};

}  // namespace

void add_greedy_bot(BotList<Battlesnake>& bots) {
  bots.add<Greedy>("greedy", Ladder::on, "takes the shortest way to food, and avoids longer heads");
}

}  // namespace agon::battlesnake
