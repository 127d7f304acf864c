#include "training/self_play.h"

#include <deque>
#include <ranges>

#include "games/battlesnake/bots/expert/search.h"

namespace agon::battlesnake::expert {
namespace {

// A search mostly judges positions that good play never reaches. So one turn in so many has a
// random move, and one in so many also gives a sample from a few random turns further on.
constexpr int turns_per_random_move = 30;
constexpr int turns_per_detour = 3;

using Chances = std::array<float, max_snakes>;

struct Visit {
  Seats living;
  std::size_t first_sample = 0;
  Chances chances{};
  Turn turn{};
  bool strayed = false;  // so what followed says nothing of this position
};

class SelfPlay {
 public:
  SelfPlay(const Config& config, const Networks& networks, const Effort& effort, Stream& luck,
           std::vector<Sample>& samples)
      : config_(config),
        budget_{.nodes = effort.nodes},
        hindsight_(effort.hindsight),
        luck_(luck),
        samples_(samples),
        evaluator_(make_evaluator(config, networks)) {
    for (int seat = 0; seat < config.seats; ++seat) {
      searches_.emplace_back(config, networks, seat, budget_, luck.next());
    }
  }

  void play() {
    State state;
    Battlesnake::reset(state, config_, luck_.next());
    if (config_.seats > 2 && !config_.constrictor) give_head_starts(state);
    std::vector<Visit> visits;
    while (!Battlesnake::over(state, config_)) {
      if (luck_.below(turns_per_detour) == 0) take_detour(state);
      Visit& visit = visits.emplace_back(sample(state));
      const int seat = luck_.below(config_.seats * turns_per_random_move);
      if (seat < config_.seats && is_alive(state, seat)) {
        const Move move = random_move(state, seat);
        visit.strayed = std::exchange(visit.turn[seat], move) != move;
      }
      NoProbe probe;
      Battlesnake::step(state, config_, visit.turn, probe);
    }
    look_back(visits, state.living == 0 ? visits.back().living : Seats{state.living});
  }

 private:
  // Among equals, lengths differ too little to show what a segment is worth.
  void give_head_starts(State& state) {
    for (Snake& snake : state.snakes) {
      const int extra = luck_.below(4);
      snake.length += extra;
      snake.stacked += extra;
    }
  }

  Move random_move(const State& state, int seat) {
    const auto moves = open_moves(state, config_, seat);
    return moves[luck_.below(moves.size())];
  }

  void take_detour(State state) {
    for (int turns = 1 + luck_.below(3); turns > 0; --turns) {
      Turn turn{};
      for (const int seat : Seats{state.living}) turn[seat] = random_move(state, seat);
      Battlesnake::step_without_chance(state, config_, turn);
      if (Battlesnake::over(state, config_)) return;
    }
    sample(state);
  }

  // Each search expects the worst, so their chances are scaled to add up to 1.
  Visit sample(const State& state) {
    Visit visit{.living = {state.living}, .first_sample = samples_.size()};
    float sum = 0;
    for (const int seat : visit.living) {
      const RatedMove best = searches_[seat].best_move(state, budget_);
      visit.turn[seat] = best.move;
      visit.chances[seat] = static_cast<float>(chance_of(best.score)) + 0.002F;
      sum += visit.chances[seat];
    }
    evaluator_->start(state);
    for (const int seat : visit.living) {
      visit.chances[seat] /= sum;
      samples_.push_back({evaluator_->features(state, /*ply=*/0, seat), visit.chances[seat]});
    }
    return visit;
  }

  void look_back(const std::vector<Visit>& visits, Seats winners) {
    Chances later{};
    for (const int seat : winners) later[seat] = 1.0F / static_cast<float>(winners.size());
    for (const Visit& visit : std::views::reverse(visits)) {
      const float trust = visit.strayed ? 0 : hindsight_;
      std::size_t index = visit.first_sample;
      for (const int seat : visit.living) {
        later[seat] = trust * later[seat] + (1 - trust) * visit.chances[seat];
        samples_[index++].chance = later[seat];
      }
    }
  }

  const Config& config_;
  Budget budget_;
  float hindsight_;
  Stream& luck_;
  std::vector<Sample>& samples_;
  std::unique_ptr<Evaluator> evaluator_;
  std::deque<Search> searches_;
};

}  // namespace

void play_and_sample(const Config& config, const Networks& networks, const Effort& effort,
                     Stream& luck, std::vector<Sample>& samples) {
  SelfPlay(config, networks, effort, luck, samples).play();
}

}  // namespace agon::battlesnake::expert
