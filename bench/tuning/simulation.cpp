#include "bench/tuning/simulation.h"

#include <algorithm>
#include <cmath>

#include "stats/estimate.h"
#include "tune/method/tuner.h"

namespace agon::bench {
namespace {

// The first side's wins less its losses. Between equal bots, one game in ten is drawn.
int net_wins(const Surface& surface, const Probe& probe, std::int64_t games, Stream& luck) {
  const double share = share_at_elo(surface.regret(probe[1]) - surface.regret(probe[0]));
  const double half_of_draws = 0.2 * share * (1 - share);
  int net = 0;
  for (; games > 0; --games) {
    const double roll = unit_draw(luck);
    net += (roll < share - half_of_draws ? 1 : 0) - (roll >= share + half_of_draws ? 1 : 0);
  }
  return net;
}

double as_played(const Range& range, double value, double dither) {
  return std::clamp(range.whole ? std::floor(value + dither) : value, range.min, range.max);
}

void play_round(const Surface& surface, Tuner& tuner, std::int64_t seeds_left, Stream& luck) {
  const Round round = tuner.next_round(seeds_left);
  tuner.begin_round(round);
  for (std::int64_t index = 0; index < round.probes(); ++index) {
    const Probe probe = draw_probe(surface.ranges, round, Stream(luck.next()));
    const std::int64_t seeds = round.seeds_of(index);
    const double lead = net_wins(surface, probe, 2 * seeds, luck);
    tuner.add({probe, seeds, lead, {surface.crashes(probe[0]), surface.crashes(probe[1])}});
  }
}

}  // namespace

double regret_of_spsa(const Surface& surface, SpsaSteps steps, std::int64_t games, Stream luck) {
  constexpr std::int64_t batch = 32;
  const std::vector<Range>& ranges = surface.ranges;
  const std::int64_t pairs = games / 2;
  const auto all = static_cast<double>(pairs);
  Values x = starts_of(ranges);
  Values next = x;
  Values flip = x;
  Probe probe{x, x};
  for (std::int64_t played = 0; played < pairs; played += batch, x = next) {
    const auto k = static_cast<double>(played + 1);
    const double widening = std::pow(all / k, 0.101);
    const double rate = steps.rate * std::pow(1.1 * all / (0.1 * all + k), 0.602);
    for (std::int64_t pair = played; pair < std::min(played + batch, pairs); ++pair) {
      for (std::size_t i = 0; i < x.size(); ++i) {
        const auto [start, min, max, whole] = ranges[i];
        const double c = std::max(steps.probe * (max - min) * widening, whole ? 0.5 : 0);
        flip[i] = c * (2 * luck.below(2) - 1);
        const double dither = whole ? unit_draw(luck) : 0;
        probe[0][i] = as_played(ranges[i], x[i] + flip[i], dither);
        probe[1][i] = as_played(ranges[i], x[i] - flip[i], dither);
      }
      const int net = net_wins(surface, probe, 2, luck);
      for (std::size_t i = 0; i < x.size(); ++i) {
        const double c_end = steps.probe * ranges[i].span();
        next[i] += rate * c_end * c_end / flip[i] * net;
      }
    }
    for (std::size_t i = 0; i < x.size(); ++i)
      next[i] = std::clamp(next[i], ranges[i].min, ranges[i].max);
  }
  for (std::size_t i = 0; i < x.size(); ++i) x[i] = ranges[i].playable(x[i]);
  return surface.regret(x);
}

Values regrets_of_tuner(const Surface& surface, std::span<const std::int64_t> games, Stream luck) {
  Values regrets;
  Tuner tuner(surface.ranges);
  for (const std::int64_t budget : games) {
    const std::int64_t seeds = budget / 2;
    while (tuner.seeds() + tuner.next_round_size() <= seeds)
      play_round(surface, tuner, seeds - tuner.seeds(), luck);
    // A run with this budget would end with a shorter round.
    Tuner ending = tuner;
    if (ending.seeds() < seeds) play_round(surface, ending, seeds - ending.seeds(), luck);
    regrets.push_back(surface.regret(ending.best()));
  }
  return regrets;
}

}  // namespace agon::bench
