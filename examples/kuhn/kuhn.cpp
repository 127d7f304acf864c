#include "kuhn.h"

#include "runtime/make_game.h"

namespace {

// One of the equilibria that Harold Kuhn found: the one in which the first seat never bets first.
struct Equilibrium {
  agon::Stream luck;

  explicit Equilibrium(const agon::Seat<Kuhn>& seat) : luck(seat.seed) {}

  Kuhn::Action play(const Kuhn::View& view) {
    using enum Kuhn::Action;
    const bool one_in_three = luck.below(3) == 0;
    const bool has_king = view.card == Kuhn::Card::king;
    if (view.betting.empty()) return check;
    if (view.facing_a_bet())
      return has_king || (view.card == Kuhn::Card::queen && one_in_three) ? call : fold;
    return has_king || (view.card == Kuhn::Card::jack && one_in_three) ? bet : check;
  }
};

void add_bots(agon::BotList<Kuhn>& bots) {
  bots.add<Equilibrium>("equilibrium", agon::Ladder::on, "cannot be exploited");
}

}  // namespace

agon::Game kuhn_game() {
  return agon::make_game<Kuhn>(
      "Each hand, both ante a chip and get one of jack, queen and king. Check or bet a chip;\n"
      "facing a bet, fold or call. The higher card wins the pot, and most chips wins the match.\n",
      add_bots);
}
