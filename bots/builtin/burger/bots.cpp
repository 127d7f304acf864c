#include "bots/builtin/burger/bots.h"

namespace agon::burger {
namespace {

class RandomBot {
 public:
  explicit RandomBot(const Seat<Burger>& seat) : luck_(seat.seed) { turn(); }

  Action play(const View& /*view*/) {
    if (luck_.below(16) == 0) turn();
    return {way_};
  }

 private:
  void turn() { way_ = four_ways[luck_.below(4)]; }

  Stream luck_;
  Way way_ = Way::none;
};

}  // namespace

void add_bots(BotList<Burger>& bots) {
  bots.add<RandomBot>("random", Ladder::on, "keeps its way, and draws a new one 1 tick in 16");
}

}  // namespace agon::burger
