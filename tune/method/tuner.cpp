#include "tune/method/tuner.h"

#include <algorithm>
#include <cmath>

#include "tune/method/outlook.h"

namespace agon {
namespace {

using tuning::Outlook;

constexpr std::int64_t least_round = 32;
constexpr std::int64_t probe_limit = 2'000;  // in a round
// Reaches are shares of the range here, and change by at most this factor from round to round.
constexpr double first_reach = 0.28;
constexpr double least_reach = 0.001;
constexpr double reach_change = 1.3;

// A bot often breaks down at a bound, so few probes may land on one that the centre is not near.
double allowed_reach(const Range& range, double centre, int side, double reach) {
  const double room = side < 0 ? centre - range.min : range.max - centre;
  return std::max(std::min(reach, 0.87 * room + 0.05 * range.span()),
                  std::max(least_reach * range.span(), range.whole ? 1.0 : 0.0));
}

}  // namespace

void Tuner::add(ProbeResult sample) {
  seeds_ += sample.seeds;
  samples_.push_back(std::move(sample));
}

std::span<const ProbeResult> Tuner::telling_samples() const {
  // The first fiftieth of the seeds has many probes, far away, and says little.
  std::span<const ProbeResult> samples = samples_;
  for (std::int64_t left = seeds_ / 50 - least_round; left > 0 && samples.size() > 1;) {
    left -= samples.front().seeds;
    samples = samples.subspan(1);
  }
  const bool tell =
      std::ranges::any_of(samples, [](const ProbeResult& each) { return each.lead != 0; });
  return tell ? samples : samples.first(0);
}

Values Tuner::present_centre() const {
  return round_.centre.empty() ? starts_of(ranges_) : round_.centre;
}

std::int64_t Tuner::next_round_size() const { return std::max(least_round, seeds_ / 5); }

Round Tuner::next_round(std::int64_t most_seeds) const {
  const int count = static_cast<int>(ranges_.size());
  Round round{.seeds = std::min(next_round_size(), most_seeds), .centre = present_centre()};
  // Seeds that share a probe spare the bots a start and the model a row.
  round.seeds_per_probe =
      std::max(static_cast<std::int64_t>(std::sqrt(round.seeds / (4.0 * (count + 4)))),
               1 + round.seeds / probe_limit);
  const auto reach_each = [&](auto reach_of) {
    for (int i = 0; i < count; ++i) {
      round.below.push_back(allowed_reach(ranges_[i], round.centre[i], -1, reach_of(i, -1)));
      round.above.push_back(allowed_reach(ranges_[i], round.centre[i], 1, reach_of(i, 1)));
    }
    return round;
  };
  const auto last_reach = [&](int i, int side) {
    return side < 0 ? round_.below[i] : round_.above[i];
  };
  if (samples_.empty())
    return reach_each([&](int i, int /*side*/) { return first_reach * ranges_[i].span(); });
  // Where no value changes a result, the search spreads over the whole range.
  const std::span<const ProbeResult> samples = telling_samples();
  if (samples.empty())
    return reach_each([&](int i, int side) { return reach_change * last_reach(i, side); });

  const Outlook outlook(ranges_, round_, samples);
  round.centre = outlook.peak(Outlook::Among::all);
  const double age = static_cast<double>(seeds_ + 500) / 1000;
  return reach_each([&](int i, int side) {
    const auto bend = [&](int way) {
      return outlook.bend(i, round.centre[i], way * last_reach(i, way));
    };
    // A parabola can be probed more widely than a rough curve.
    const double roughness = outlook.fit(i).odds.roughness[1] - tuning::Odds::usual().roughness[1];
    const double cost = 0.16 * std::pow(age, -0.43) * std::exp(-0.9 * roughness);
    const double widest =
        0.28 * std::pow(age, -0.058) * std::pow(count / 8.0, 0.24) * std::exp(-0.37 * roughness);
    const double wanted = std::sqrt(cost / std::lerp(bend(-side), bend(side), 0.6));
    const double last = last_reach(i, side);
    return std::min(std::clamp(wanted, last / reach_change, last * reach_change),
                    widest * ranges_[i].span());
  });
}

Values Tuner::best() const {
  const std::span<const ProbeResult> samples = telling_samples();
  if (!samples.empty()) return Outlook(ranges_, round_, samples).peak(Outlook::Among::playable);
  Values values = present_centre();
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] != ranges_[i].start) values[i] = ranges_[i].playable(values[i]);
  }
  return values;
}

std::vector<Influence> Tuner::influences() const {
  // Where a parameter does nothing, chance gives such evidence at most once in this many runs.
  constexpr double certain_odds = 100;
  constexpr double negligible_share_of_noise = 0.002;
  constexpr double negligible_share_of_greatest = 0.05;
  const std::span<const ProbeResult> samples = telling_samples();
  std::vector<Influence> influences(ranges_.size(), {.is_negligible = seeds_ >= least_round});
  if (samples.empty()) return influences;

  const Outlook outlook(ranges_, round_, samples);
  const Values best = outlook.peak(Outlook::Among::playable);
  double negligible = negligible_share_of_noise * outlook.noise();
  for (int i = 0; i < std::ssize(ranges_); ++i) {
    const Range& range = ranges_[i];
    const double distance = std::max(range.span() / 10, range.whole ? 1.0 : 0.0);
    Influence& influence = influences[i];
    influence.is_certain = outlook.fit(i).evidence > std::log(certain_odds);
    influence.cost = outlook.noise() * outlook.loss(i, best, distance);
    if (influence.is_certain) {
      negligible = std::max(negligible, negligible_share_of_greatest * influence.cost);
    } else {
      const double by_level = outlook.fit(i).bend * std::pow(distance / range.span(), 2);
      influence.cost = std::max(influence.cost, outlook.noise() * by_level);
    }
  }
  for (Influence& influence : influences)
    influence.is_negligible = !influence.is_certain && influence.cost < negligible;
  return influences;
}

}  // namespace agon
