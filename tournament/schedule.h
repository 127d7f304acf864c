#pragma once

#include <vector>

#include "tournament/definition.h"

namespace agon {

// The bot in each seat, as an index into the definition's bots.
using Lineup = FixedVector<int, seat_limit>;

// Team-mates' seats have the same number.
Lineup teams_by_seat(const Definition& definition);

struct Fixture {
  std::int64_t number = 0;
  Seed seed = 0;
  Lineup bots;
};

std::int64_t matches_per_seed(const Definition& definition);

// Numbers the matches of a run: seed by seed, table by table, and rotation by rotation. A match's
// number never depends on the count of seeds, so that a run can be extended.
class Schedule {
 public:
  // Throws bad input if the run would have more than match_limit matches.
  explicit Schedule(const Definition& definition);

  [[nodiscard]] std::int64_t matches() const { return seeds_ * matches_per_seed(); }
  [[nodiscard]] std::int64_t matches_in(Shard shard) const {
    return (matches() - shard.index + shard.count - 1) / shard.count;
  }
  [[nodiscard]] std::int64_t matches_per_seed() const { return tables_per_seed_ * seats_; }
  [[nodiscard]] std::int64_t tables_per_seed() const { return tables_per_seed_; }
  // Whether each seed gets only a choice of the possible tables.
  [[nodiscard]] bool sampled() const { return !patterns_.empty(); }

  [[nodiscard]] Fixture operator[](std::int64_t number) const;

 private:
  [[nodiscard]] int bot_at(std::int64_t seed_index, std::int64_t table, int place) const;

  Seed seed_;
  Seed seed_range_;
  std::int64_t seeds_;
  int seats_;
  std::int64_t tables_per_seed_ = 0;
  std::vector<int> listed_;  // every table, one after another

  // Otherwise a seed's tables are one pattern of places in the pool, shifted to each start in turn.
  std::optional<int> anchor_;
  std::vector<int> pool_;
  std::vector<std::vector<int>> patterns_;
};

}  // namespace agon
