#include "reversi.h"

#include "replay/scenes/props.h"
#include "runtime/env/observations.h"
#include "runtime/env/search_match.h"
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

// What an agent sees: a plane of its own discs, and one of the other side's.
struct Planes {
  static constexpr std::string_view name = "planes";
  using Number = std::uint8_t;

  static agon::ArrayShape shape(const Reversi::Config&) { return {2, 8, 8}; }
  static void write(const Reversi::View& view, const Reversi::Config&, int seat,
                    std::span<Number> out) {
    for (int at = 0; at < 128; ++at) out[at] = 255 * (view.discs[seat ^ at / 64] >> at % 64 & 1);
  }
};

// Finds the state from the board that a program was sent. The mover has just been asked.
void complete_view(const agon::SentView& sent, agon::Object& snapshot) {
  auto& state = *reinterpret_cast<Reversi::State*>(snapshot.data());
  state = {.tick = sent.turn - sent.turn % 2 + sent.seat};
  for (int square = 0; square < 64; ++square) {
    const char disc = sent.view.as<Reversi::PlainView>().board[square / 8][square % 8];
    if (disc != '.') state.discs[disc == 'X' ? 0 : 1] |= std::uint64_t{1} << square;
  }
  state.moves = Reversi::moves_of(state, sent.seat);
}

}  // namespace

agon::Game reversi_game() {
  auto game = agon::make_game<Reversi>(
      "Place a disc so that it flanks a row of the other side's, which then become yours.\n"
      "Pass only if you cannot. When neither side can move, the one with more discs wins.\n",
      add_bots);
  game.build_scene = draw;
  agon::add_observations<Reversi, agon::NoHints, Planes>(game);
  game.extensions.add(agon::ViewCompletion{complete_view});
  return game;
}
