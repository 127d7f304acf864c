#include "games/battlesnake/bots/bots.h"
#include "games/battlesnake/bots/expert/search.h"

namespace agon::battlesnake {
namespace {

class Expert {
 public:
  struct Parameters {
    int nodes = 10'000;
    int ms = 0;

    static constexpr void fields(auto&& field) {
      field("nodes", &Parameters::nodes,
            {.min = 1, .max = 1'000'000'000, .about = "turns that it tries for each move"});
      field(
          "ms", &Parameters::ms,
          {.min = 0, .max = 600'000, .about = "if not 0, CPU time for a move, in place of nodes"});
    }
  };

  Expert(const Seat<Battlesnake>& seat, const Parameters& parameters)
      : config_(seat.config),
        seat_(seat.index),
        budget_{parameters.nodes, parameters.ms},
        search_(seat.config, expert::trained_networks(), seat.index, budget_, seat.seed) {}

  Move play(const View& view) {
    const auto moves = expert::open_moves(view, config_, seat_);
    return moves.size() == 1 ? moves[0] : search_.best_move(view, budget_).move;
  }

 private:
  const Config& config_;
  int seat_;
  expert::Budget budget_;
  expert::Search search_;
};

}  // namespace

void add_expert_bot(BotList<Battlesnake>& bots) {
  bots.add<Expert, Expert::Parameters>("expert", Ladder::off,
                                       "searches many turns ahead, with a trained evaluation");
}

}  // namespace agon::battlesnake
