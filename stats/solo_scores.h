#pragma once

#include "stats/ratings.h"

namespace agon {

// Mean scores in a solo game, and differences between bots on the seeds that both played.
class SoloScores {
 public:
  explicit SoloScores(int bots) : bots_(bots), scores_(bots), differences_(bots), signs_(bots) {}

  // A bot plays a seed once. Its score counts when the seed is closed. `game` is the game's hash.
  void add(int bot, double score, std::uint64_t game) { open_.push_back({bot, score, game}); }
  void close_seed();

  [[nodiscard]] Ratings ratings() const;

 private:
  struct Score {
    int bot;
    double score;
    std::uint64_t game;
  };

  // Sums are taken from the first value, so that equal values have a variance of exactly 0.
  struct Sample {
    std::int64_t count = 0;
    double first = 0;
    double sum = 0;
    double squares = 0;

    void add(double value);
    [[nodiscard]] double mean() const { return first + sum / count; }
    // Of the mean. It is 0 if the values are all equal.
    [[nodiscard]] double variance() const;
    [[nodiscard]] Estimate estimate(CriticalValues& critical) const;
  };

  [[nodiscard]] Pairing pairing(int bot, int other, CriticalValues& critical) const;

  int bots_;
  std::vector<Score> open_;
  std::vector<Sample> scores_;
  PairTable<Sample> differences_;  // this and signs_ hold each pair once, the higher bot first
  PairTable<HeadToHead> signs_;
};

}  // namespace agon
