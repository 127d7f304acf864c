#pragma once

#include <optional>

#include "stats/probes.h"

namespace agon {

// What the games say about one parameter.
struct Influence {
  bool is_certain = false;     // chance cannot explain its effect
  bool is_negligible = false;  // an effect worth having would have shown
  // The lead that is lost a tenth of the range from the best value, on the worse side.
  double cost = 0;
};

// Finds the values at which a bot is strongest, from noisy comparisons: numbers in, numbers out.
//
// Play goes in rounds. After each, a model of the bot's strength is fitted to the probes so far.
// The next round is centred on the model's peak, and reaches as far to each side as costs a set
// share of the noise. That share falls as the games add up, since wide probes see through noise but
// blur the peak. A lead may be in any unit. All that the tuner says follows from what it was told,
// so a stopped run is taken up by telling a new tuner the same.
class Tuner {
 public:
  explicit Tuner(std::vector<Range> ranges);

  void begin_round(const Round& round);
  // `lead` is that of the probe's first side, summed over its seeds.
  void add(const Probe& probe, std::int64_t seeds, double lead);

  [[nodiscard]] std::int64_t seeds() const { return seeds_; }
  [[nodiscard]] std::int64_t next_round_size() const;
  [[nodiscard]] Round next_round(std::int64_t most_seeds) const;
  [[nodiscard]] Values best() const;
  [[nodiscard]] std::vector<Influence> influences() const;

  struct Sample {
    Probe probe;
    double seeds;
    double lead;  // a seed
    double seeds_before;
  };
  [[nodiscard]] std::span<const Sample> samples() const { return samples_; }

 private:
  std::vector<Range> ranges_;
  Round round_;
  std::int64_t seeds_ = 0;
  std::vector<Sample> samples_;
};

}  // namespace agon
