#include "tournament/schedule.h"

#include <cstdlib>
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

// Of a block's tables, given how many of its bots have not retired.
void count_tables(Block& block, int playing, int seats) {
  int anchors = block.runner ? 1 : 0;
  std::optional<std::int64_t> tables = every_table(playing - anchors, seats - anchors, seats);
  block.sampled = !tables;
  if (block.for_newcomer && block.runner != block.bots - 1) {
    ++anchors;
    // Each bot of a sampled run sits at about this many tables.
    tables = tables ? every_table(playing - anchors, seats - anchors, seats) : seats;
  }
  block.matches_per_seed = tables.value_or(playing - anchors) * seats;
}

// None of them is empty.
std::vector<Block> blocks_of(const Definition& definition) {
  std::vector<Block> blocks;
  Block block{.bots = definition.first_bots(), .runner = definition.gauntlet};
  int playing = block.bots;
  const auto add = [&](bool for_newcomer, std::int64_t first_seed, std::int64_t end_seed) {
    block.first = block.end();
    block.for_newcomer = for_newcomer;
    block.first_seed = first_seed;
    block.seeds = end_seed - first_seed;
    if (definition.tables.empty()) {
      count_tables(block, playing, definition.seats);
    } else {
      block.matches_per_seed = std::ssize(definition.tables) * definition.seats;
    }
    if (block.seeds > 0) blocks.push_back(block);
  };
  std::int64_t seeds = 0;
  for (const Addition& addition : definition.additions) {
    add(false, std::exchange(seeds, addition.seeds), addition.seeds);
    if (std::ranges::count(addition.retired, block.runner) > 0) block.runner = block.bots;
    ++block.bots;
    playing += 1 - static_cast<int>(addition.retired.size());
    add(true, 0, seeds);
  }
  add(false, seeds, definition.seeds);
  return blocks;
}

// The last one also takes the numbers past its end.
std::size_t block_of(std::span<const Block> blocks, std::int64_t number) {
  return std::ranges::upper_bound(blocks, number, {}, &Block::first) - blocks.begin() - 1;
}

}  // namespace

Lineup teams_by_seat(const Definition& definition) {
  const std::unique_ptr<Simulation> simulation =
      definition.has_states() ? definition.simulate() : nullptr;
  Lineup teams;
  for (int seat = 0; seat < definition.seats; ++seat)
    teams.push_back(simulation ? simulation->team(seat) : seat);
  return teams;
}

std::int64_t seed_index_of(const Definition& definition, std::int64_t number) {
  const std::vector<Block> blocks = blocks_of(definition);
  return blocks[block_of(blocks, number)].seed_index(number);
}

Schedule::Schedule(const Definition& definition)
    : seed_(definition.seed),
      seed_range_(definition.seed_range()),
      seats_(definition.seats),
      retired_at_(definition.bots.size(), bot_limit),
      blocks_(blocks_of(definition)) {
  if (matches() > match_limit) {
    throw bad_input("that makes {}, but a run holds at most {}. Use {} seeds or fewer.",
                    counted(matches(), "match", "matches"),
                    counted(match_limit, "match", "matches"),
                    definition.seeds * match_limit / matches());
  }
  int newcomer = definition.first_bots();
  for (const Addition& addition : definition.additions) {
    for (const int bot : addition.retired) retired_at_[bot] = newcomer;
    dropped_ += addition.dropped;
    ++newcomer;
  }
  if (definition.tables.empty()) {
    for (const Block& block : blocks_) tables_.push_back(tables_of(block));
    return;
  }
  std::vector<int>& listed = tables_.emplace_back().listed;
  for (const auto& table : definition.tables)
    listed.insert(listed.end(), table.begin(), table.end());
}

Schedule::Tables Schedule::tables_of(const Block& block) const {
  Tables tables;
  for (int bot = 0; bot < block.bots; ++bot) {
    const bool is_anchor = bot == block.runner || (block.for_newcomer && bot == block.bots - 1);
    if (retired_at_[bot] >= block.bots) (is_anchor ? tables.anchors : tables.pool).push_back(bot);
  }
  const auto pool = static_cast<int>(tables.pool.size());
  const int picks = seats_ - static_cast<int>(tables.anchors.size());
  if (block.sampled) {
    PatternMaker maker(pool);
    while (!block.for_newcomer &&
           std::ssize(tables.patterns) < std::min(block.seeds, pattern_limit))
      tables.patterns.push_back(maker.next(picks));
    return tables;
  }
  std::vector<int> places(picks);
  std::iota(places.begin(), places.end(), 0);
  do {
    Lineup table;
    for (const int bot : tables.anchors) table.push_back(bot);
    for (const int place : places) table.push_back(tables.pool[place]);
    // The order around a table is that of a new run, where only a gauntlet's bot comes first.
    if (block.for_newcomer)
      std::ranges::sort(table, {}, [&](int bot) { return bot == block.runner ? -1 : bot; });
    tables.listed.insert(tables.listed.end(), table.begin(), table.end());
  } while (next_combination(places, pool));
  assert(std::ssize(tables.listed) == block.matches_per_seed);
  return tables;
}

// `seed` counts from the block's first.
Lineup Schedule::table_at(std::size_t block, std::int64_t seed, std::int64_t table) const {
  const auto& [listed, anchors, pool, patterns] = tables_[block];
  Lineup bots;
  if (!listed.empty()) {
    for (int place = 0; place < seats_; ++place) bots.push_back(listed[table * seats_ + place]);
    return bots;
  }
  for (const int bot : anchors) bots.push_back(bot);
  if (!patterns.empty()) {
    for (const int place : patterns[seed % std::ssize(patterns)])
      bots.push_back(pool[(place + table) % std::ssize(pool)]);
  }
  // Draws repeat like patterns, since the ratings keep a sum for each way in which bots meet.
  Stream luck = Stream(seed % pattern_limit, blocks_[block].bots).split(table);
  while (bots.size() < seats_) {
    const int bot = pool[luck.below(static_cast<int>(pool.size()))];
    if (std::ranges::count(bots, bot) == 0) bots.push_back(bot);
  }
  return bots;
}

Fixture Schedule::operator[](std::int64_t number) const {
  const std::size_t index = block_of(blocks_, number);
  const Block& block = blocks_[index];
  const auto [seed, within_seed] = std::div(number - block.first, block.matches_per_seed);
  Fixture fixture{number, match_seed(seed_, block.first_seed + seed),
                  table_at(index, seed, within_seed / seats_)};
  if (fixture.seed >= seed_range_) fixture.seed %= seed_range_;
  std::ranges::rotate(fixture.bots, fixture.bots.begin() + within_seed % seats_);
  return fixture;
}

bool Schedule::seats_retired_bot(std::int64_t number) const {
  return std::ranges::any_of((*this)[number].bots,
                             [&](int bot) { return retired_at_[bot] != bot_limit; });
}

std::int64_t Schedule::seed_index(std::int64_t number) const {
  return blocks_[block_of(blocks_, number)].seed_index(number);
}

std::int64_t Schedule::first_of_seed(std::int64_t seed_index) const {
  for (const Block& block : blocks_) {
    if (seed_index < block.first_seed + block.seeds)
      return block.first + (seed_index - block.first_seed) * block.matches_per_seed;
  }
  return matches();
}

std::int64_t Schedule::end_of_stretch(std::int64_t number) const {
  const Block& block = blocks_[block_of(blocks_, number)];
  return number + block.matches_per_seed - (number - block.first) % block.matches_per_seed;
}

std::int64_t Schedule::next_by_seed(std::int64_t number) const {
  const std::size_t index = block_of(blocks_, number);
  const std::int64_t seed = blocks_[index].seed_index(number);
  if (blocks_[index].seed_index(number + 1) == seed) return number + 1;
  for (const Block& later : blocks().subspan(index + 1)) {
    if (later.for_newcomer) return later.first + seed * later.matches_per_seed;
  }
  return first_of_seed(seed + 1);
}

}  // namespace agon
