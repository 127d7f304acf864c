#pragma once

#include <unordered_map>

#include "stats/ratings.h"
#include "tournament/record.h"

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

  // A match counts once its seed is closed.
  void add(const Lineup& bots, const Placings& placings);
  void close_seed();

  [[nodiscard]] int bots() const { return bots_; }
  [[nodiscard]] Results results(int bot, int other) const {
    return bot < other ? closed_(bot, other) : closed_(other, bot).reversed();
  }
  [[nodiscard]] const std::vector<Layout>& layouts() const { return layouts_; }
  // The product of two bots' surpluses on a seed, summed over all seeds.
  [[nodiscard]] double surplus_product(int bot, int other) const {
    return products_(std::max(bot, other), std::min(bot, other));
  }

 private:
  int bots_;
  PairTable<Results> open_;  // this and closed_ hold each pair once, the lower bot first
  PairTable<Results> closed_;
  PairTable<double> products_;
  std::vector<Meeting> meetings_;
  std::vector<double> points_;
  std::vector<Layout> layouts_;
  std::unordered_map<std::uint64_t, std::size_t> layout_by_hash_;
};

}  // namespace agon
