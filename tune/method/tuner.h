#pragma once

#include "stats/probes.h"

namespace agon {

struct ProbeResult {
  Probe probe;
  std::int64_t seeds = 0;
  double lead = 0;               // of the probe's first side, summed over its seeds
  std::array<bool, 2> failed{};  // by side: whether it forfeited at least half of its matches
};

// What the games say about one parameter.
struct Influence {
  bool is_certain = false;     // chance cannot explain its effect
  bool is_negligible = false;  // an effect worth having would have shown
  double cost = 0;             // the lead that is lost a tenth of the range from the best value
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
  explicit Tuner(std::vector<Range> ranges) : ranges_(std::move(ranges)) {}

  void begin_round(const Round& round) { round_ = round; }
  void add(ProbeResult sample);

  [[nodiscard]] std::int64_t seeds() const { return seeds_; }
  [[nodiscard]] std::span<const ProbeResult> samples() const { return samples_; }

  [[nodiscard]] std::int64_t next_round_size() const;
  [[nodiscard]] Round next_round(std::int64_t most_seeds) const;
  [[nodiscard]] Values best() const;
  [[nodiscard]] std::vector<Influence> influences() const;

 private:
  std::vector<Range> ranges_;
  Round round_;
  std::int64_t seeds_ = 0;
  std::vector<ProbeResult> samples_;
};

}  // namespace agon
