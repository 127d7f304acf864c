#pragma once

#include <span>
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

// Which of the run's seeds a match is played on, counted from 0.
std::int64_t seed_index_of(const Definition& definition, std::int64_t number);

// Matches with consecutive numbers, in which the same bots play a range of seeds.
struct Block {
  std::int64_t first = 0;  // the number of its first match
  std::int64_t first_seed = 0;
  std::int64_t seeds = 0;
  std::int64_t matches_per_seed = 0;
  int bots = 0;               // that had been entered by then
  std::optional<int> runner;  // of a gauntlet
  bool for_newcomer = false;  // the last of those bots is at every table
  bool sampled = false;       // each seed gets only a choice of the possible tables

  [[nodiscard]] std::int64_t end() const { return first + seeds * matches_per_seed; }
  [[nodiscard]] std::int64_t seed_index(std::int64_t number) const {
    return first_seed + (number - first) / matches_per_seed;
  }
};

// Numbers the matches of a run: seed by seed, table by table, and rotation by rotation. A match's
// number never depends on the count of seeds, so that a run can be extended.
//
// Nor does it depend on bots that are added later. Each of those gets a block of its own after the
// matches so far, for the seeds so far. Seeds that are added after it make a further block, with
// the tables of a new run of all the bots that have not retired.
class Schedule {
 public:
  // Throws bad input if the run would have more than match_limit matches.
  explicit Schedule(const Definition& definition);

  // All that have a number, even if they were dropped.
  [[nodiscard]] std::int64_t matches() const { return blocks_.back().end(); }
  [[nodiscard]] std::int64_t matches_in(Shard shard) const {
    return (matches() - shard.index + shard.count - 1) / shard.count;
  }
  // The matches that retired bots left unplayed.
  [[nodiscard]] std::int64_t dropped() const { return dropped_; }
  [[nodiscard]] bool seats_retired_bot(std::int64_t number) const;

  // These three are of the bots that the run began with.
  [[nodiscard]] std::int64_t matches_per_seed() const { return blocks_[0].matches_per_seed; }
  [[nodiscard]] std::int64_t tables_per_seed() const { return matches_per_seed() / seats_; }
  [[nodiscard]] bool sampled() const { return blocks_[0].sampled; }

  [[nodiscard]] std::span<const Block> blocks() const { return blocks_; }
  [[nodiscard]] std::int64_t seed_index(std::int64_t number) const;
  // Taken seed by seed, the matches are in order of their numbers only until a bot is added.
  [[nodiscard]] std::int64_t first_of_seed(std::int64_t seed_index) const;
  // Where the matches end that follow this one on its seed without a break.
  [[nodiscard]] std::int64_t end_of_stretch(std::int64_t number) const;
  [[nodiscard]] std::int64_t next_by_seed(std::int64_t number) const;

  [[nodiscard]] Fixture operator[](std::int64_t number) const;

 private:
  // Those of one block.
  struct Tables {
    std::vector<int> listed;  // every table, one after another

    // Otherwise a table is the anchors and some places in the pool. A seed's tables are one pattern
    // of places, shifted to each start in turn, or for a newcomer are drawn at random.
    std::vector<int> anchors;
    std::vector<int> pool;
    std::vector<std::vector<int>> patterns;
  };

  [[nodiscard]] Tables tables_of(const Block& block) const;
  [[nodiscard]] Lineup table_at(std::size_t block, std::int64_t seed, std::int64_t table) const;

  Seed seed_;
  Seed seed_range_;
  int seats_;
  std::int64_t dropped_ = 0;
  std::vector<int> retired_at_;  // for each bot, the first that it does not meet
  std::vector<Block> blocks_;
  std::vector<Tables> tables_;
};

}  // namespace agon
