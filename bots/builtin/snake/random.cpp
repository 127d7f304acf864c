#include "bots/builtin/snake/modules.h"
#include "bots/builtin/snake/moves.h"

namespace agon::snake {
namespace {

class Random {
 public:
  explicit Random(const Seat<Snake>& seat)
      : torus_(seat.config.torus), seat_(seat.index), stream_(seat.seed) {}

  Action play(const Board& board) {
    return any_of(open_moves(board, torus_, board.snakes[seat_].head), stream_);
  }

 private:
  const Torus& torus_;
  int seat_;
  Stream stream_;
};

}  // namespace

void add_random(BotList<Snake>& bots) {
  bots.add<Random>("random", Ladder::on, "any move that enters neither a snake nor a wall");
}

}  // namespace agon::snake
