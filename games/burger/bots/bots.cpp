#include "games/burger/bots/bots.h"

#include "games/burger/bots/master.h"
#include "games/burger/bots/routes.h"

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

Way way_to_work(const View& view) {
  if (px_to_node(view.chef.at, view.chef.facing) != 0) return view.chef.facing;
  const Routes routes(view.level, view.chef);
  const Maybe<Node> goal = routes.nearest(segments_to_press(view));
  return goal ? routes.first_way(*goal) : Way::none;
}

class WalkerBot {
 public:
  explicit WalkerBot(const Seat<Burger>& seat) : seat_(seat.index), luck_(seat.seed) {}

  Action play(const View& view) {
    if (view.chef_seat == seat_) return {way_to_work(view)};
    const Enemy& egg = view.enemies[0];
    if (egg.state != EnemyState::active) return {};
    if (px_to_node(egg.at, egg.facing) != 0) return {egg.facing};
    return {automatic_way(view.level, egg, view.chef.at, luck_)};
  }

 private:
  int seat_;
  Stream luck_;
};

class Cook {
 public:
  explicit Cook(const Seat<Burger>& seat) : seat_(seat.index) {}

  [[nodiscard]] Action play(const View& view) const {
    if (view.chef_seat != seat_) return {chase(view)};
    const Enemy* enemy = enemy_near_chef(view, pepper_px + 1);
    if (enemy != nullptr && view.peppers > 0 && !view.cloud)
      return {way_towards(view.chef.at, enemy->at), /*pepper=*/true};
    return {way_to_work(view)};
  }

 private:
  static constexpr int pepper_px = 34;

  static Way chase(const View& view) {
    const Enemy& egg = view.enemies[0];
    if (egg.state != EnemyState::active) return Way::none;
    if (px_to_node(egg.at, egg.facing) != 0) return egg.facing;
    return way_to_walker(Routes(view.level, egg), egg, view.chef);
  }

  int seat_;
};

}  // namespace

void add_bots(BotList<Burger>& bots) {
  bots.add<RandomBot>("random", Ladder::on, "keeps its way, and draws a new one 1 tick in 16");
  bots.add<WalkerBot>("walker", Ladder::on, "walks to the nearest top slice, and ignores enemies");
  bots.add<Cook>("cook", Ladder::on, "a walker that peppers what comes close; its egg chases");
  bots.add<Master, Master::Parameters>(
      "master", Ladder::on,
      "keeps an escape open, and waits for riders; its egg cuts the chef off");
}

}  // namespace agon::burger
