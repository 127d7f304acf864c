#include "reversi.h"

#include "replay/scenes/props.h"
#include "runtime/make_game.h"

namespace {

// It has no chance in it, so a run between two of these needs --opening-ticks.
struct Greedy {
  int seat;

  explicit Greedy(const agon::Seat<Reversi>& mine) : seat(mine.index) {}

  [[nodiscard]] Reversi::Action play(const Reversi::View& view,
                                     const agon::LegalActions& legal) const {
    auto best = legal.at<Reversi::Action>(0);
    int most = 0;
    for (int index = 0; index < legal.size(); ++index) {
      const auto action = legal.at<Reversi::Action>(index);
      Reversi::State after = view;
      agon::NoProbe probe;
      Reversi::step(after, {}, std::array{action, action}, probe);
      const int discs = std::popcount(after.discs[seat]);
      if (discs > most) std::tie(best, most) = std::pair(action, discs);
    }
    return best;
  }
};

void add_bots(agon::BotList<Reversi>& bots) {
  bots.add<Greedy>("greedy", agon::Ladder::on, "turns as many discs as it can");
}

void draw(const agon::Simulation& simulation, int /*seat*/, agon::render::Scene& scene) {
  const auto& state = simulation.snapshot().as<Reversi::State>();
  agon::scenes::add_board(scene, 8, 8);
  for (int square = 0; square < 64; ++square) {
    for (const int seat : {0, 1}) {
      if ((state.discs[seat] >> square & 1) == 0) continue;
      agon::scenes::add_piece(scene, seat == 0 ? "pawn" : "coin",
                              agon::cell_at(square % 8, square / 8), scene.seats[seat].colour);
    }
  }
}

}  // namespace

agon::Game reversi_game() {
  auto game = agon::make_game<Reversi>(
      "Place a disc so that it flanks a row of the other side's, which then become yours.\n"
      "Pass only if you cannot. When neither side can move, the one with more discs wins.\n",
      add_bots);
  game.build_scene = draw;
  return game;
}
