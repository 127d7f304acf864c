#include "coins.h"

#include "replay/scenes/props.h"
#include "runtime/make_game.h"

namespace coins {
namespace {

struct Random {
  agon::Stream stream;

  explicit Random(const agon::Seat<Coins>& seat) : stream(seat.seed) {}
  Move play(const View& /*view*/) { return static_cast<Move>(stream.below(5)); }
};

struct Chaser {
  int seat;

  explicit Chaser(const agon::Seat<Coins>& mine) : seat(mine.index) {}
  [[nodiscard]] Move play(const View& view) const {
    const agon::Cell me = view.miners[seat].cell;
    if (me.x != view.coin.x) return me.x < view.coin.x ? Move::right : Move::left;
    return me.y < view.coin.y ? Move::down : Move::up;
  }
};

void add_bots(agon::BotList<Coins>& bots) {
  bots.add<Random>("random", agon::Ladder::on, "any move");
  bots.add<Chaser>("chaser", agon::Ladder::on, "walks straight to the coin");
}

void draw(const agon::Simulation& simulation, int /*seat*/, agon::render::Scene& scene) {
  using namespace agon::scenes;
  static const agon::render::Art art = agon::render::load_art(R"(
    shape coin
    glyph plain $
    ring 0 0 20 0 70
    shape miner
    glyph filled @
    ball 0 0 100 100 100 100)",
                                                              "the art of coins");
  const int size = simulation.config().as<Config>().size;
  const auto& state = simulation.snapshot().as<State>();
  scene.set_board({.columns = size, .rows = size, .characters = 2}, /*pixels_per_cell=*/48);
  add_floor(scene);
  scene.add({&art["coin"], cell_centre(state.coin.x, state.coin.y), rgb(0xFFD700), above_floor});
  for (int seat = 0; seat < state.miners.size(); ++seat) {
    const agon::Cell cell = state.miners[seat].cell;
    scene.add({&art["miner"], cell_centre(cell.x, cell.y), scene.seats[seat].colour, above_floor});
  }
}

}  // namespace

agon::Game game() {
  agon::Game game =
      agon::make_game<Coins>("Whoever stands on the coin scores, and it moves.\n", add_bots);
  game.build_scene = draw;
  return game;
}

}  // namespace coins
