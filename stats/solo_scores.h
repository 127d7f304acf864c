#pragma once

#include "stats/ratings.h"

namespace agon {

// Mean scores in a solo game, and differences between bots on the seeds that both played.
class SoloScores {
 public:
  explicit SoloScores(int bots) : bots_(bots), scores_(bots), differences_(bots) {}

  // A bot plays a seed once. Its score counts when the seed is closed.
  void add(int bot, std::int64_t score) { open_.emplace_back(bot, score); }
  void close_seed();

  [[nodiscard]] Ratings ratings() const;

 private:
  // Sums are taken from the first value, so that equal values have a variance of exactly 0.
  struct Sample {
    Results signs;
    double first = 0;
    double sum = 0;
    double squares = 0;

    void add(double value);
    [[nodiscard]] double mean() const { return first + sum / signs.total(); }
    [[nodiscard]] std::optional<double> standard_error() const;
  };

  int bots_;
  std::vector<std::pair<int, double>> open_;
  std::vector<Sample> scores_;
  PairTable<Sample> differences_;  // each pair once, the higher bot first
};

}  // namespace agon
