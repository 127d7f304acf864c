#include "coins.h"

#include "replay/scenes/props.h"
#include "runtime/make_game.h"

namespace {

struct Random {
  agon::Stream luck;

  explicit Random(const agon::Seat<Coins>& seat) : luck(seat.seed) {}
  Coins::Action play(const Coins::View&) { return static_cast<Coins::Action>(luck.below(4)); }
};

struct Chaser {
  int seat;

  explicit Chaser(const agon::Seat<Coins>& mine) : seat(mine.index) {}
  [[nodiscard]] Coins::Action play(const Coins::View& view) const {
    const agon::Cell me = view.miners[seat];
    if (me.x != view.coin.x) return me.x < view.coin.x ? Coins::Action::right : Coins::Action::left;
    return me.y < view.coin.y ? Coins::Action::down : Coins::Action::up;
  }
};

void add_bots(agon::BotList<Coins>& bots) {
  bots.add<Random>("random", agon::Ladder::on, "any move");
  bots.add<Chaser>("chaser", agon::Ladder::on, "walks straight to the coin");
}

void draw(const agon::Simulation& simulation, int /*seat*/, agon::render::Scene& scene) {
  const int size = simulation.config().as<Coins::Config>().size;
  const auto& state = simulation.snapshot().as<Coins::State>();
  agon::scenes::add_board(scene, size, size);
  agon::scenes::add_piece(scene, "coin", state.coin, agon::render::rgb(0xFFD700));
  for (const int seat : simulation.acting()) {
    agon::scenes::add_piece(scene, "pawn", state.miners[seat], scene.seats[seat].colour);
  }
}

}  // namespace

agon::Game coins_game() {
  auto game = agon::make_game<Coins>("Whoever steps on the coin scores, and it moves.\n", add_bots);
  game.build_scene = draw;
  return game;
}
