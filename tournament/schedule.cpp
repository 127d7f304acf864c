#include "tournament/schedule.h"

#include <numeric>

#include "runtime/error.h"
#include "runtime/text.h"
#include "sim/core/cell.h"

namespace agon {
namespace {

constexpr std::int64_t table_limit = 200;
constexpr std::int64_t pattern_limit = 1'024;

// The tables of a full round robin, or nothing if they are so many that each seed gets a choice.
std::optional<std::int64_t> every_table(int pool, int picks, int seats) {
  std::int64_t ways = 1;
  for (int pick = 1; pick <= picks; ++pick) {
    ways = ways * (pool - picks + pick) / pick;
    if (seats > 2 && ways > table_limit) return std::nullopt;
  }
  return ways;
}

// Steps to the next rising list of places below `pool`, and returns false after the last.
bool next_combination(std::vector<int>& places, int pool) {
  const auto picks = static_cast<int>(places.size());
  for (int at = picks - 1; at >= 0; --at) {
    if (places[at] == pool - picks + at) continue;
    std::iota(places.begin() + at, places.end(), places[at] + 1);
    return true;
  }
  return false;
}

// Shifted all the way round the pool, a pattern makes two bots meet once for each time their
// distance occurs in it. So pairs are balanced by building patterns from the least used distances.
class PatternMaker {
 public:
  explicit PatternMaker(int pool) : pool_(pool), uses_(pool), cost_(pool) {}

  std::vector<int> next(int picks) {
    std::vector<int> pattern{0};
    while (std::ssize(pattern) < picks) {
      const int place = cheapest_place(pattern);
      for (const int other : pattern) {
        ++uses_[wrap(place - other, pool_)];
        ++uses_[wrap(other - place, pool_)];
      }
      pattern.push_back(place);
    }
    return pattern;
  }

 private:
  int cheapest_place(const std::vector<int>& pattern) {
    std::ranges::fill(cost_, 0);
    for (const int other : pattern) {
      for (int distance = 0, place = other; distance < pool_; ++distance, ++place) {
        if (place == pool_) place = 0;
        cost_[place] += uses_[distance];
      }
    }
    for (const int other : pattern) cost_[other] = std::numeric_limits<std::int64_t>::max();
    // Always breaking ties the same way would settle into a few patterns.
    const auto start = cost_.begin() + ties_.below(pool_);
    const auto after = std::min_element(start, cost_.end());
    const auto before = std::min_element(cost_.begin(), start);
    return static_cast<int>((*before < *after ? before : after) - cost_.begin());
  }

  int pool_;
  std::vector<std::int64_t> uses_;
  std::vector<std::int64_t> cost_;
  Stream ties_;
};

}  // namespace

Lineup teams_by_seat(const Definition& definition) {
  const std::unique_ptr<Simulation> simulation =
      definition.has_states() ? definition.simulate() : nullptr;
  Lineup teams;
  for (int seat = 0; seat < definition.seats; ++seat)
    teams.push_back(simulation ? simulation->team(seat) : seat);
  return teams;
}

std::int64_t matches_per_seed(const Definition& definition) {
  if (!definition.tables.empty()) return std::ssize(definition.tables) * definition.seats;
  const int anchored = definition.gauntlet ? 1 : 0;
  const int pool = static_cast<int>(definition.bots.size()) - anchored;
  return every_table(pool, definition.seats - anchored, definition.seats).value_or(pool) *
         definition.seats;
}

Schedule::Schedule(const Definition& definition)
    : seed_(definition.seed),
      seed_range_(definition.seed_range()),
      seeds_(definition.seeds),
      seats_(definition.seats),
      anchor_(definition.gauntlet) {
  for (int bot = 0; bot < std::ssize(definition.bots); ++bot) {
    if (bot != anchor_) pool_.push_back(bot);
  }
  const auto pool = static_cast<int>(pool_.size());
  const int picks = seats_ - (anchor_ ? 1 : 0);
  if (!definition.tables.empty()) {
    for (const auto& table : definition.tables)
      listed_.insert(listed_.end(), table.begin(), table.end());
  } else if (!every_table(pool, picks, seats_)) {
    PatternMaker maker(pool);
    while (std::ssize(patterns_) < std::min(seeds_, pattern_limit))
      patterns_.push_back(maker.next(picks));
  } else {
    std::vector<int> places(picks);
    std::iota(places.begin(), places.end(), 0);
    do {
      if (anchor_) listed_.push_back(*anchor_);
      for (const int place : places) listed_.push_back(pool_[place]);
    } while (next_combination(places, pool));
  }
  tables_per_seed_ = agon::matches_per_seed(definition) / seats_;
  assert(sampled() || tables_per_seed_ * seats_ == std::ssize(listed_));
  if (matches() > match_limit) {
    throw bad_input("that makes {}, but a run holds at most {}. Use {} seeds or fewer.",
                    counted(matches(), "match", "matches"),
                    counted(match_limit, "match", "matches"), match_limit / matches_per_seed());
  }
}

int Schedule::bot_at(std::int64_t seed_index, std::int64_t table, int place) const {
  if (!sampled()) return listed_[table * seats_ + place];
  if (anchor_ && place == 0) return *anchor_;
  const std::vector<int>& pattern = patterns_[seed_index % patterns_.size()];
  return pool_[(pattern[place - (anchor_ ? 1 : 0)] + table) % pool_.size()];
}

Fixture Schedule::operator[](std::int64_t number) const {
  const std::int64_t seed_index = number / matches_per_seed();
  const auto within_seed = static_cast<int>(number % matches_per_seed());
  Fixture fixture{number, match_seed(seed_, seed_index)};
  if (fixture.seed >= seed_range_) fixture.seed %= seed_range_;
  for (int seat = 0, place = within_seed % seats_; seat < seats_; ++seat, ++place) {
    if (place == seats_) place = 0;
    fixture.bots.push_back(bot_at(seed_index, within_seed / seats_, place));
  }
  return fixture;
}

}  // namespace agon
