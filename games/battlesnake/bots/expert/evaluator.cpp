#include "games/battlesnake/bots/expert/evaluator.h"

#include <span>
#include <vector>

#include "games/battlesnake/bots/expert/features.h"
#include "sim/battlesnake/cell_set.h"
#include "sim/battlesnake/vector_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/battlesnake/bots/expert/evaluator.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace agon::battlesnake::expert::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#include "games/battlesnake/bots/expert/small_set-inl.h"
#include "games/battlesnake/bots/expert/survey-inl.h"

int run_network(const Network& network, const Features& features) {
  const hn::CappedTag<std::int16_t, hidden_count> tag;
  alignas(64) Row hidden;
  for (std::size_t first = 0; first < hidden.size(); first += hn::Lanes(tag)) {
    auto sum = hn::Zero(tag);
#pragma GCC unroll 16
    for (const int row : features.class_rows) {
      sum = hn::Add(sum, hn::Load(tag, &network.classes[row][first]));
    }
#pragma GCC unroll 64
    for (int index = 0; index < amount_count; ++index) {
      const auto weights = hn::Load(tag, &network.amounts[index][first]);
      sum = hn::Add(sum, hn::MulHigh(weights, hn::Set(tag, features.amounts[index])));
    }
    hn::Store(hn::Max(sum, hn::Zero(tag)), tag, &hidden[first]);
  }
  int output = 0;
  for (int unit = 0; unit < hidden_count; ++unit) output += hidden[unit] * network.output[unit];
  output /= hidden_unit * output_weight_unit / score_unit;
  return std::clamp(output, -max_judged, max_judged);
}

// A snake without rivals lasts longest if it keeps its room, and eats only when it must.
int score_alone(const Snake& snake, const Room& room) {
  const int trip = room.food == 0 ? 20 : room.food_distance;
  const int hunger = std::max(trip + 12 - snake.health, 0);
  const int cramp = room.confinement * room.confinement;
  return std::clamp(room.cells - 4 * snake.length - 16 * hunger - 32 * cramp, -max_judged,
                    max_judged);
}

FixedVector<int, max_snakes> longest_first(const View& view) {
  FixedVector<int, max_snakes> seats;
  for (const int seat : Seats{view.living}) {
    int place = seats.count++;
    for (; place > 0 && view.snakes[seats[place - 1]].length < view.snakes[seat].length; --place) {
      seats[place] = seats[place - 1];
    }
    seats[place] = seat;
  }
  return seats;
}

template <class Set>
class SetEvaluator final : public Evaluator {
 public:
  SetEvaluator(const Config& config, const Networks& networks)
      : config_(config),
        networks_(networks),
        cell_weight_(FeatureWriter::cell_weight_of(config)),
        terrain_(config) {}

  void start(const View& root) override { terrain_.start(root); }
  void follow(const View& view, int ply) override { terrain_.follow(view, ply); }

  [[nodiscard]] int score(const View& view, int ply, int seat) const override {
    if (at_most_one(view.living)) [[unlikely]] {
      const Survey<Set, 0> survey(terrain_, config_, view, ply, longest_first(view));
      return score_alone(view.snakes[seat], survey.room_of(0));
    }
    const Features found = features(view, ply, seat);
    return run_network(networks_[static_cast<int>(found.kind)], found);
  }

  [[nodiscard]] Features features(const View& view, int ply, int seat) const override {
    return Seats{view.living}.size() == 2 ? features_of<2>(view, ply, seat)
                                          : features_of<0>(view, ply, seat);
  }

 private:
  template <int Count>
  [[nodiscard, gnu::flatten]] Features features_of(const View& view, int ply, int seat) const {
    const FixedVector<int, max_snakes> seats = longest_first(view);
    const Survey<Set, Count> survey(terrain_, config_, view, ply, seats);
    const int rival = nearest_rival(view, config_, seat);
    const Snake& snake = view.snakes[seat];
    Others others;
    std::array<Room, 2> rooms;
    const int count = Count == 0 ? seats.size() : Count;
#pragma GCC unroll 2
    for (int place = 0; place < count; ++place) {
      const int other = seats[place];
      if (Count == 2 || other == seat || other == rival) {
        rooms[other == seat ? 0 : 1] = survey.room_of(place);
        continue;
      }
      const int cells = survey.cells_of(place);
      ++others.count;
      others.longest = std::max<int>(others.longest, view.snakes[other].length);
      others.most_cells = std::max(others.most_cells, cells);
      others.least_cells = std::min(others.least_cells, cells);
      if (view.snakes[other].length < snake.length) continue;
      const int moves = offset_between(config_, snake.head, view.snakes[other].head).moves();
      others.threat = std::max(others.threat, 10 - moves);
    }

    Features features;
    features.kind = kind_of(others);
    FeatureWriter writer(view, config_, cell_weight_, features);
    const auto& [own, theirs] = rooms;
    writer.add_snake(snake, own);
    writer.add_snake(view.snakes[rival], theirs);
    writer.add_rivalry(snake, view.snakes[rival],
                       own.cells - std::max(theirs.cells, others.most_cells));
    writer.add_others(snake, others);
    return features;
  }

  [[nodiscard]] Kind kind_of(const Others& others) const {
    if (config_.constrictor) return Kind::constrictor;
    if (others.count > 0) return Kind::crowd;
    return terrain_.hazards.empty() ? Kind::duel : Kind::duel_with_hazards;
  }

  const Config& config_;
  const Networks& networks_;
  int cell_weight_;
  Terrain<Set> terrain_;
};

Evaluator* new_evaluator(const Config& config, const Networks& networks) {
  if (SmallSet::fits(config)) return new SetEvaluator<SmallSet>(config, networks);
  return new SetEvaluator<CellSet<13, 32>>(config, networks);
}

}  // namespace
}  // namespace agon::battlesnake::expert::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace agon::battlesnake::expert {

HWY_EXPORT(new_evaluator);

std::unique_ptr<Evaluator> make_evaluator(const Config& config, const Networks& networks) {
  return std::unique_ptr<Evaluator>(HWY_DYNAMIC_DISPATCH(new_evaluator)(config, networks));
}

}  // namespace agon::battlesnake::expert
#endif
