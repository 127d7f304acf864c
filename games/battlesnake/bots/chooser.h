#pragma once

#include <limits>

#include "runtime/bot_list.h"
#include "sim/battlesnake/battlesnake.h"

namespace agon::battlesnake {

// A move that is not certain death.
struct Option {
  Move move = Move::up;
  int spot = 0;
  int damage = 0;      // from hazards
  bool risky = false;  // a rival that is at least as long can move there too
};

// What the bots that rate their options have in common.
class Chooser {
 public:
  explicit Chooser(const Seat<Battlesnake>& seat)
      : config_(seat.config), seat_(seat.index), stream_(seat.seed) {}

 protected:
  // The option that `rate` puts highest. Chance decides among equals.
  Move best_move(const View& view, auto rate) {
    auto choices = options(view);
    if (choices.empty()) return Move::up;
    if (choices.size() == 1) return choices[0].move;
    stream_.shuffle(choices);
    Move best = Move::up;
    std::int64_t best_rating = std::numeric_limits<std::int64_t>::min();
    for (const Option& option : choices) {
      const std::int64_t rating = rate(option);
      if (rating <= best_rating) continue;
      best = option.move;
      best_rating = rating;
    }
    return best;
  }

  // How many segments this snake has over its longest rival.
  [[nodiscard]] int lead(const View& view) const;

  const Config& config_;
  int seat_;
  Stream stream_;

 private:
  [[nodiscard]] FixedVector<Option, 4> options(const View& view) const;
};

}  // namespace agon::battlesnake
