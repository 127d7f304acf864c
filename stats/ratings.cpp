#include "stats/ratings.h"

#include <algorithm>
#include <cassert>
#include <cmath>

namespace agon {
namespace {

// One test of one pair, taken from the side that it favours.
struct PairTest {
  Pairing* pair;
  double statistic;
  std::int64_t freedom;
  bool head_to_head;
};

void conclude(const PairTest& test, bool solo) {
  Pairing& pair = *test.pair;
  pair.beats |= test.head_to_head;
  // A solo bot can outscore another on most seeds and still have the lower mean.
  pair.stronger |= pair.lead->value > 0 && !(solo && test.head_to_head);
}

void run_holm(std::vector<PairTest> open, bool solo) {
  for (std::size_t passed = 1; passed > 0 && !open.empty();) {
    CriticalValues critical(usual_risk / static_cast<double>(open.size()));
    passed = std::erase_if(open, [&](const PairTest& test) {
      if (test.statistic <= critical(test.freedom)) return false;
      conclude(test, solo);
      return true;
    });
  }
}

// Visits each pair that has evidence once, with its degrees of freedom.
void for_each_telling_pair(Ratings& ratings, auto visit) {
  for (int bot = 0; bot < std::ssize(ratings.bots); ++bot) {
    for (int other = 0; other < bot; ++other) {
      Pairing& pair = ratings.pairs(bot, other);
      const std::int64_t seeds = std::min(ratings.bots[bot].seeds, ratings.bots[other].seeds);
      if (pair.lead && seeds >= fewest_telling_seeds && !pair.always_same_games())
        visit(pair, ratings.pairs(other, bot), seeds - 1);
    }
  }
}

}  // namespace

void HeadToHead::add_seed(const Results& results, std::uint64_t games) {
  assert(results.total() > 0);
  if (seeds++ == 0) first_games = games;
  varied |= games != first_games;
  add(results);
  const std::int64_t net = std::abs(results.wins - results.losses);
  squared_nets += net * net;
  largest_net = std::max(largest_net, net);
}

HeadToHead HeadToHead::reversed() const {
  HeadToHead other = *this;
  std::swap(other.wins, other.losses);
  return other;
}

// Leaving out the largest net allows for the coarse steps that a few seeds give.
double HeadToHead::deviations() const {
  return squared_nets == 0 ? 0 : (wins - losses - largest_net) / std::sqrt(squared_nets);
}

void judge_pairs(Ratings& ratings) {
  std::vector<PairTest> tests;
  std::int64_t pairs = 0;
  for_each_telling_pair(ratings, [&](Pairing& pair, Pairing& reverse, std::int64_t freedom) {
    ++pairs;
    if (pair.overall_t)
      tests.push_back({*pair.overall_t > 0 ? &pair : &reverse, std::abs(*pair.overall_t), freedom});
    Pairing& ahead = pair.wins > pair.losses ? pair : reverse;
    if (pair.seeds >= fewest_telling_seeds)
      tests.push_back({&ahead, ahead.deviations(), CriticalValues::normal, true});
  });
  if (pairs == 0) return;
  run_holm(std::move(tests), ratings.solo);

  CriticalValues critical(usual_risk / pairs);
  for_each_telling_pair(ratings, [&](Pairing& pair, Pairing& reverse, std::int64_t freedom) {
    assert(!(pair.stronger && reverse.stronger));
    if (!pair.lead_error) return;
    // An interval must not rule out equality where the tests do not.
    const double least = pair.stronger || reverse.stronger ? 0 : std::abs(pair.lead->value);
    pair.table_margin = std::max(least, critical(freedom) * *pair.lead_error);
    reverse.table_margin = pair.table_margin;
  });
}

}  // namespace agon
