#include "games/battlesnake/bots/bots.h"
#include "games/battlesnake/bots/chooser.h"
#include "sim/battlesnake/batch.h"
#include "sim/battlesnake/territory.h"

namespace agon::battlesnake {
namespace {

// What a move is worth, in points.
constexpr std::int64_t for_surviving = 1000;
constexpr std::int64_t for_each_rival_out = 300;
constexpr int for_each_cell = 3;
constexpr int for_each_cell_lacking = -30;  // of those that the body needs
constexpr int for_each_step_nearer_food = 20;

class MonteCarlo : Chooser {
 public:
  struct Parameters {
    int rollouts = 128;
    int depth = 20;

    static constexpr void fields(auto&& field) {
      field("rollouts", &Parameters::rollouts,
            {.min = 1, .max = 100'000, .about = "random matches played for each possible move"});
      field("depth", &Parameters::depth,
            {.min = 1, .max = 1000, .about = "turns that a rollout looks ahead"});
    }
  };

  MonteCarlo(const Seat<Battlesnake>& seat, const Parameters& parameters)
      : Chooser(seat), parameters_(parameters), engine_(batch_engine(seat.config)) {}

  Move play(const View& view) {
    // The options share their luck, so that it cancels out when they are compared.
    const Stream luck(stream_.next());
    return best_move(view, [&](const Option& option) {
      return prospects(view, option.move, luck) + worst_ground(view, option.move) +
             appetite(view, option.move);
    });
  }

 private:
  [[nodiscard]] std::int64_t prospects(const View& view, Move move, Stream luck) const {
    const int count = parameters_.rollouts;
    const int depth = parameters_.depth;
    const Tally tally = engine_.roll_out(view, config_, {seat_, move, count, depth, luck});
    return (for_surviving * tally.turns / depth + for_each_rival_out * tally.rivals_out) / count;
  }

  // Rivals are not random, so this takes the reply of any one of them that hurts most.
  [[nodiscard]] int worst_ground(const View& view, Move move) const {
    std::array<Move, max_snakes> moves{};
    for (const int seat : Seats{view.living}) {
      moves[seat] = static_cast<Move>(single::random_safe_move(view, config_, seat, /*roll=*/0));
    }
    moves[seat_] = move;
    int worst = ground_after(view, moves);
    for (const int rival : Seats{view.living & ~(1U << seat_)}) {
      auto varied = moves;
      for (const Move reply : all_moves) {
        varied[rival] = reply;
        worst = std::min(worst, ground_after(view, varied));
      }
    }
    return worst;
  }

  [[nodiscard]] int ground_after(const View& view, std::span<const Move> moves) const {
    State next{view};
    Battlesnake::step_without_chance(next, config_, moves);
    if (!is_alive(next, seat_)) return -for_surviving;
    const Territory land = voronoi(next, config_, seat_);
    const int own = land.own + (lead(next) > 0 ? land.contested : 0);
    const int cramp = std::clamp(next.snakes[seat_].length - own, 0, 15);
    return for_each_cell * (own - land.rivals) + for_each_cell_lacking * cramp;
  }

  // Nor do random snakes seek food. This one does until it is well ahead, and when it starves.
  [[nodiscard]] int appetite(const View& view, Move move) const {
    const bool starving = view.snakes[seat_].health < 30;
    if (!starving && lead(view) >= 6) return 0;
    const int distance = voronoi(view, config_, seat_, move).food_distance;
    return distance == 0
               ? 0
               : (starving ? 2 : 1) * for_each_step_nearer_food * std::max(15 - distance, 1);
  }

  Parameters parameters_;
  BatchEngine engine_;
};

}  // namespace

void add_monte_carlo_bot(BotList<Battlesnake>& bots) {
  bots.add<MonteCarlo, MonteCarlo::Parameters>("monte-carlo", Ladder::on,
                                               "tries each move in a batch of random matches");
}

}  // namespace agon::battlesnake
