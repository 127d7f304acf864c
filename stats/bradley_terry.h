#pragma once

#include <cassert>
#include <unordered_map>

#include "stats/ratings.h"

namespace agon {

// All that Bradley-Terry ratings need of a run, in memory that does not grow with its seeds.
//
// A seed's residuals depend on the ratings, which are known only at the end. But seeds with the
// same meetings differ only in the points taken, so sums of those and of their products suffice.
class Outcomes {
 public:
  struct Meeting {
    std::uint16_t bot = 0;
    std::uint16_t other = 0;
    std::uint32_t times = 0;
  };

  // The seeds on which the same pairs met equally often.
  struct Layout {
    std::vector<Meeting> meetings;
    std::int64_t seeds = 0;
    std::vector<double> first_points;  // of each bot on the first such seed
    std::vector<double> surplus;       // points beyond those, summed over the seeds
  };

  explicit Outcomes(int bots);

  // One result: `bot` won if `lead` is above 0. `game` is a hash of the game that gave it. It
  // counts once its seed is closed.
  void add(int bot, int other, int lead, std::uint64_t game) {
    assert(bot != other && std::max(bot, other) < bots_);
    if (other < bot) {
      std::swap(bot, other);
      lead = -lead;
    }
    OpenPair& pair = open_(bot, other);
    if (pair.total() == 0)
      meetings_.push_back({static_cast<std::uint16_t>(bot), static_cast<std::uint16_t>(other)});
    pair.add({lead > 0, lead == 0, lead < 0});
    pair.games += game;
  }
  void close_seed();

  [[nodiscard]] int bots() const { return bots_; }
  [[nodiscard]] HeadToHead results(int bot, int other) const {
    return bot < other ? closed_(bot, other) : closed_(other, bot).reversed();
  }
  [[nodiscard]] const std::vector<Layout>& layouts() const { return layouts_; }
  // The product of two bots' surpluses on a seed, summed over all seeds.
  [[nodiscard]] double surplus_product(int bot, int other) const {
    return products_(std::max(bot, other), std::min(bot, other));
  }

 private:
  struct OpenPair : Results {
    std::uint64_t games = 0;
  };

  int bots_;
  PairTable<OpenPair> open_;  // this and closed_ hold each pair once, the lower bot first
  PairTable<HeadToHead> closed_;
  PairTable<double> products_;
  std::vector<Meeting> meetings_;
  std::vector<double> points_;
  std::vector<Layout> layouts_;
  std::unordered_map<std::uint64_t, std::size_t> layout_by_hash_;
};

// Elo ratings under a weak prior, with intervals that take each seed as one piece of evidence.
Ratings fit_bradley_terry(const Outcomes& outcomes);

}  // namespace agon
