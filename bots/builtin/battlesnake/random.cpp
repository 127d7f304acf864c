#include "bots/builtin/battlesnake/bots.h"

namespace agon::battlesnake {
namespace {

class Random {
 public:
  explicit Random(const Seat<Battlesnake>& seat)
      : config_(seat.config), seat_(seat.index), stream_(seat.seed) {}

  Move play(const View& view) {
    const auto roll = static_cast<int>(stream_.next() >> 48);
    return static_cast<Move>(single::random_safe_move(view, config_, seat_, roll));
  }

 private:
  const Config& config_;
  int seat_;
  Stream stream_;
};

}  // namespace

void add_random_bot(BotList<Battlesnake>& bots) {
  bots.add<Random>("random", Ladder::on, "any move that hits neither a wall nor a body");
}

}  // namespace agon::battlesnake
