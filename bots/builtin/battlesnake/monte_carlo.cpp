#include "bots/builtin/battlesnake/bots.h"
#include "bots/builtin/battlesnake/chooser.h"
#include "sim/battlesnake/batch.h"
#include "sim/battlesnake/territory.h"

namespace agon::battlesnake {
namespace {

class MonteCarlo : Chooser {
 public:
  struct Parameters {
    int rollouts = 128;
    int depth = 20;
    int kill = 500, land = 2, food = 20, risk = 300, ahead = 3;

    static constexpr void fields(auto&& field) {
      field("rollouts", &Parameters::rollouts,
            {.min = 1, .max = 100'000, .about = "random matches played for each possible move"});
      field("depth", &Parameters::depth,
            {.min = 1, .max = 1000, .about = "turns that a rollout looks ahead"});
      field("kill", &Parameters::kill);
      field("land", &Parameters::land);
      field("food", &Parameters::food);
      field("risk", &Parameters::risk);
      field("ahead", &Parameters::ahead);
    }
  };

  MonteCarlo(const Seat<Battlesnake>& seat, const Parameters& parameters)
      : Chooser(seat), parameters_(parameters), engine_(batch_engine(seat.config)) {}

  Move play(const View& view) {
    // The options share their luck, so that it cancels out when they are compared.
    Rollouts rollouts{seat_, Move::up, parameters_.rollouts, parameters_.depth,
                      Stream(stream_.next())};
    const bool hungry = view.snakes[seat_].health < 40 || lead(view) < parameters_.ahead;
    return best_move(view, [&](const Option& option) {
      rollouts.first_move = option.move;
      const Tally tally = engine_.roll_out(view, config_, rollouts);
      const std::int64_t prospects = (std::int64_t{1000} * tally.turns / rollouts.depth +
                                      std::int64_t{parameters_.kill} * tally.rivals_out) /
                                     rollouts.count;
      // Random snakes neither seek food nor hold ground, so rollouts say little about those.
      const Territory land = voronoi(view, config_, seat_, option.move);
      const int appetite = land.food_distance == 0 ? 0 : std::max(15 - land.food_distance, 0);
      return prospects + parameters_.land * (land.own - land.rivals) +
             (hungry ? parameters_.food * appetite : 0) - (option.risky ? parameters_.risk : 0);
    });
  }

 private:
  Parameters parameters_;
  BatchEngine engine_;
};

}  // namespace

void add_monte_carlo_bot(BotList<Battlesnake>& bots) {
  bots.add<MonteCarlo, MonteCarlo::Parameters>("monte-carlo", Ladder::on,
                                               "tries each move in a batch of random matches");
}

}  // namespace agon::battlesnake
