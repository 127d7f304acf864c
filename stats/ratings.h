#pragma once

#include <vector>

#include "stats/estimate.h"

namespace agon {

// A value for each ordered pair of bots.
template <class T>
class PairTable {
 public:
  PairTable() = default;
  explicit PairTable(int bots) : bots_(bots), values_(bots_ * bots_) {}

  T& operator()(int bot, int other) { return values_[bot * bots_ + other]; }
  const T& operator()(int bot, int other) const { return values_[bot * bots_ + other]; }

 private:
  std::size_t bots_ = 0;
  std::vector<T> values_;
};

struct Results {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  [[nodiscard]] std::int64_t total() const { return wins + draws + losses; }
  [[nodiscard]] double points() const { return wins + draws / 2.0; }
  [[nodiscard]] Results reversed() const { return {losses, draws, wins}; }

  void add(const Results& more) {
    wins += more.wins;
    draws += more.draws;
    losses += more.losses;
  }
};

struct Rating {
  // Elo or, in a solo game, the mean score. A solo bot with several seeds and no margin scored the
  // same on them all.
  Estimate strength;
  std::int64_t seeds = 0;
  // Counted from 0. Ratings can be compared only within a group; a bot with no results has none.
  std::optional<int> group;
  // A sweep, or results that never vary, leave the group's margins to a cruder rule.
  bool approximate = false;
};

// One bot against another. It wins by the better rank or, in a solo game, by a seed's better score.
struct Pairing : Results {
  std::int64_t seeds = 0;             // on which they met, or which both played alone
  std::optional<Estimate> lead;       // in strength, if the two can be compared
  std::optional<double> superiority;  // solo games only: the likelihood that the lead is above 0
};

// Indexed by the bots' places in the definition.
struct Ratings {
  std::vector<Rating> bots;
  PairTable<Pairing> pairs;
  int groups = 0;
};

}  // namespace agon
