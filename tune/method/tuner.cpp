#include "tune/method/tuner.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "tune/method/outlook.h"

namespace agon {
namespace {

using tuning::Outlook;

constexpr std::int64_t least_round = 32;
constexpr std::int64_t probe_limit = 2'000;  // in a round
constexpr double first_reach = 0.29;         // of the range
constexpr double reach_change = 1.3;         // the most from one round to the next

// How far a round should reach to one side (-1 or 1) of its centre, if nothing is in the way.
double wanted_reach(const Outlook& outlook, const Round& last, int i, int side, double centre,
                    double span, std::int64_t seeds) {
  const auto last_reach = [&](int way) { return way < 0 ? last.below[i] : last.above[i]; };
  const double before = last_reach(side);
  // Where no value changes a result, the search spreads over the whole range.
  if (!outlook.has_model()) return reach_change * before;

  // Probes may go further on a parabola than on a rough curve, and along a ridge than across it.
  const double age = static_cast<double>(seeds + 500) / 1000;
  const double roughness = outlook.fit(i).odds.roughness[1] - tuning::Odds::usual().roughness[1];
  const double cost = 0.16 * std::pow(age, -0.45) * std::exp(-roughness) *
                      (1 + 6 * std::min(outlook.coupling(i), 0.5));
  const double widest = 0.29 * std::pow(age, -0.07) * std::pow(last.centre.size() / 8.0, 0.25) *
                        std::exp(-0.35 * roughness);
  const auto bend = [&](int way) { return outlook.bend(i, centre, way * last_reach(way)); };
  const double ideal = std::sqrt(cost / std::lerp(bend(-side), bend(side), 0.75));
  const double change = std::clamp(std::sqrt(ideal / before), 1 / reach_change, reach_change);
  return std::min(change * before, widest * span);
}

// A bot often breaks down at a bound, so few probes may land on one that the centre is not near.
double reach_in_range(const Range& range, double centre, int side, double reach) {
  const double room = side < 0 ? centre - range.min : range.max - centre;
  const double least = std::max(range.span() / 1'000, range.whole ? 1.5 : 0.0);
  return std::max(std::min(reach, 0.95 * room + range.span() / 20), least);
}

}  // namespace

void Tuner::add(ProbeResult sample) {
  seeds_ += sample.seeds;
  samples_.push_back(std::move(sample));
}

std::int64_t Tuner::next_round_size() const { return std::max(least_round, seeds_ / 5); }

Round Tuner::next_round(std::int64_t most_seeds) const {
  const int count = static_cast<int>(ranges_.size());
  std::optional<Outlook> outlook;
  if (!samples_.empty()) outlook.emplace(ranges_, round_, samples_);
  Round round{.seeds = std::min(next_round_size(), most_seeds),
              .centre = outlook ? outlook->peak(Outlook::Among::all) : starts_of(ranges_)};
  // Seeds that share a probe spare the bots a start and the model a row.
  round.seeds_per_probe =
      std::max(static_cast<std::int64_t>(std::sqrt(round.seeds / (4.0 * (count + 4)))),
               1 + round.seeds / probe_limit);
  for (int i = 0; i < count; ++i) {
    const Range& range = ranges_[i];
    const double centre = round.centre[i];
    const tuning::Walls walls = outlook ? outlook->walls(i) : tuning::Walls{};
    const auto reach = [&](int side, double room) {
      const double wanted =
          outlook ? wanted_reach(*outlook, round_, i, side, centre, range.span(), seeds_)
                  : first_reach * range.span();
      return std::min(reach_in_range(range, centre, side, wanted),
                      std::max(room, range.span() * least_reach));
    };
    round.below.push_back(reach(-1, centre - walls.lowest_probe));
    round.above.push_back(reach(1, walls.highest_probe - centre));
  }
  return round;
}

Values Tuner::best() const {
  if (samples_.empty()) return starts_of(ranges_);
  return Outlook(ranges_, round_, samples_).peak(Outlook::Among::playable);
}

std::vector<Influence> Tuner::influences() const {
  // Where a parameter does nothing, chance gives a model such evidence at most once in this many
  // runs.
  constexpr double certain_odds = 100;
  constexpr double negligible_share_of_noise = 0.002;
  constexpr double negligible_share_of_greatest = 0.05;
  std::vector<Influence> influences(ranges_.size());
  if (samples_.empty()) return influences;

  const Outlook outlook(ranges_, round_, samples_);
  const Values best = outlook.peak(Outlook::Among::playable);
  // The clearest effects were seen on the way here, so a second model takes in the whole range.
  Round wide = round_;
  for (std::size_t i = 0; i < ranges_.size(); ++i)
    wide.below[i] = wide.above[i] = first_reach * ranges_[i].span();
  const Outlook overview(ranges_, wide, samples_);
  double negligible = seeds_ < least_round ? 0 : negligible_share_of_noise * outlook.noise();
  for (int i = 0; i < std::ssize(ranges_); ++i) {
    const Range& range = ranges_[i];
    const double distance = std::max(range.span() / 10, range.whole ? 1.0 : 0.0);
    Influence& influence = influences[i];
    influence.is_certain = outlook.walls(i).low > range.min || outlook.walls(i).high < range.max;
    for (const Outlook* view : {&outlook, &overview})
      influence.is_certain |= view->has_model() && view->fit(i).evidence > std::log(certain_odds);
    if (!outlook.has_model()) continue;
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
