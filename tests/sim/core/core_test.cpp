#include <gtest/gtest.h>

#include <map>
#include <set>

#include "sim/core/cell.h"
#include "sim/core/hash.h"
#include "sim/core/problem.h"
#include "sim/core/seats.h"

namespace agon {
namespace {

TEST(Random, SipHashMatchesItsAuthorsVector) {
  EXPECT_EQ(siphash(0x0706050403020100, 0x0f0e0d0c0b0a0908, 0x0706050403020100),
            0x93f5f5799a932462U);
}

TEST(Random, MixMatchesSplitMix64) { EXPECT_EQ(mix(0x9e3779b97f4a7c15), 0xe220a8397b1dcdafU); }

TEST(Random, NeighbouringSeedsAndPurposesShareNoDraws) {
  std::set<std::uint64_t> draws;
  for (Seed seed = 0; seed < 20; ++seed) {
    for (int purpose = 0; purpose < 20; ++purpose) {
      Stream stream(seed, purpose);
      for (int draw = 0; draw < 20; ++draw) draws.insert(stream.next());
    }
  }
  EXPECT_EQ(draws.size(), 8000U);
}

TEST(Random, DerivedSeedsAreDistinctAndFitInJson) {
  std::set<Seed> seeds;
  for (Seed parent = 0; parent < 30; ++parent) {
    for (int index = 0; index < 30; ++index) {
      seeds.insert({match_seed(parent, index), bot_seed(parent, index)});
    }
  }
  EXPECT_EQ(seeds.size(), 1800U);
  EXPECT_LT(*seeds.rbegin(), seed_limit);
}

TEST(Random, ShuffleGivesEveryOrderEquallyOften) {
  Stream stream(1);
  std::map<std::array<int, 3>, int> counts;
  for (int round = 0; round < 6000; ++round) {
    std::array order{0, 1, 2};
    stream.shuffle(order);
    ++counts[order];
  }
  ASSERT_EQ(counts.size(), 6U);
  for (const auto& [order, count] : counts) EXPECT_NEAR(count, 1000, 120);
}

TEST(Hash, IgnoresUnusedCapacityAndIntegerWidth) {
  FixedVector<std::int8_t, 4> narrow;
  narrow.assign(3, -1);
  narrow.pop_back();
  FixedVector<std::int64_t, 9> wide;
  wide.assign(2, -1);
  EXPECT_EQ(hash_of(narrow), hash_of(wide));
}

TEST(Hash, SeesOrderAndPresence) {
  EXPECT_NE(hash_of(Cell{1, 2}), hash_of(Cell{2, 1}));
  EXPECT_NE(hash_of(Maybe<int>()), hash_of(Maybe<int>(0)));
}

TEST(Seats, IterateInRisingOrder) {
  Seats seats = Seats::first(seat_limit).without(Seats::first(30));
  seats.add(3);
  std::vector<int> order;
  for (const int seat : seats) order.push_back(seat);
  EXPECT_EQ(order, (std::vector{3, 30, 31}));
}

TEST(Problem, JoinsTextAndNumbers) {
  EXPECT_FALSE(Problem());
  EXPECT_EQ(Problem("line ", -3, " is bad").text(), "line -3 is bad");
}

}  // namespace
}  // namespace agon
