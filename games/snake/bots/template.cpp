// A module to copy. Rename its function and its bot, then list the function in modules.h and
// modules.cpp. The build finds the new file by itself.

#include "games/snake/bots/modules.h"
#include "games/snake/bots/moves.h"

namespace agon::snake {
namespace {

// A brain is made anew for each seat of each match. Its members are its private memory.
class Template {
 public:
  explicit Template(const Seat<Snake>& seat) : torus_(seat.config.torus), seat_(seat.index) {}

  // Called once a tick while the snake is alive.
  Action play(const Board& board) {
    const Player& me = board.snakes[seat_];
    return best_of(open_moves(board, torus_, me.head), [&](Direction direction) {
      const Tile ahead = board[torus_.next(me.head, direction)];
      return 2 * points_of(ahead) + (direction == me.direction ? 1 : 0);
    });
  }

 private:
  const Torus& torus_;
  int seat_;
};

}  // namespace

void add_template(BotList<Snake>& bots) {
  bots.add<Template>("template", Ladder::off, "goes straight on, and turns for food or to live");
}

}  // namespace agon::snake
