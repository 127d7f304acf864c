// What `judge_pairs` claims of made-up tournaments whose truth is known.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "sim/core/random.h"
#include "stats/bradley_terry.h"
#include "stats/solo_scores.h"

namespace agon {
namespace {

enum class World : std::uint8_t {
  independent,  // every game has luck of its own
  mirrored,     // a pair's two games on a seed have one winner
  suited,       // each seed suits some bots, and that decides all its games
  drawn,        // nine games in ten are drawn
  tables,       // each seed is played at a few tables of four
  gauntlet,     // all play the first bot, which is far stronger
  solo_skewed,  // a few scores are huge
  solo_coarse,  // scores are 0 or 1
};
constexpr std::array world_names{"independent", "mirrored", "suited",       "drawn",
                                 "tables",      "gauntlet", "solo, skewed", "solo, coarse"};

class MadeUpRun {
 public:
  MadeUpRun(World world, const std::vector<double>& elos, Stream& luck)
      : world_(world), elos_(elos), bots_(static_cast<int>(elos.size())), luck_(luck) {}

  Ratings judged(int seeds) {
    const bool solo = world_ >= World::solo_skewed;
    for (int seed = 0; seed < seeds; ++seed) solo ? play_alone() : play_together();
    Ratings ratings = solo ? scores_.ratings() : fit_bradley_terry(outcomes_);
    judge_pairs(ratings);
    return ratings;
  }

 private:
  double uniform() { return (luck_.below(1'000'000) + 0.5) / 1e6; }
  // The higher of two such values wins as often as Elo says.
  double form(int bot) { return elos_[bot] - elo_per_logit * std::log(-std::log(uniform())); }
  void add(int bot, int other, double lead) {
    outcomes_.add(bot, other, (lead > 0) - (lead < 0), luck_.next());
  }

  void play_alone() {
    for (int bot = 0; bot < bots_; ++bot) {
      const double score =
          world_ == World::solo_coarse ? luck_.below(2) : 100 / std::sqrt(uniform());
      scores_.add(bot, std::llround(elos_[bot] + score), luck_.next());
    }
    scores_.close_seed();
  }

  void play_together() {
    std::vector<double> suits(bots_);
    for (int bot = 0; bot < bots_; ++bot) suits[bot] = form(bot);
    if (world_ == World::tables) {
      play_tables();
    } else {
      for (int bot = 0; bot < (world_ == World::gauntlet ? 1 : bots_); ++bot) {
        for (int other = bot + 1; other < bots_; ++other)
          play_pair(bot, other, suits[bot] - suits[other]);
      }
    }
    outcomes_.close_seed();
  }

  void play_pair(int bot, int other, double suit) {
    double lead = suit;
    for (int game = 0; game < 2; ++game) {
      if (world_ != World::suited && (world_ != World::mirrored || game == 0)) {
        lead = form(bot);
        lead -= form(other);
      }
      add(bot, other, world_ == World::drawn && luck_.below(10) > 0 ? 0 : lead);
    }
  }

  // As in a schedule, one pattern of places is shifted all the way round the field.
  void play_tables() {
    const int seats = std::min(bots_, 4);
    std::vector<int> places(bots_);
    std::iota(places.begin(), places.end(), 0);
    luck_.shuffle(places);
    std::array<double, 4> forms{};
    for (int match = 0; match < bots_ * seats; ++match) {
      const auto bot_at = [&](int seat) { return (places[seat] + match / seats) % bots_; };
      for (int seat = 0; seat < seats; ++seat) {
        forms[seat] = form(bot_at(seat));
        for (int other = 0; other < seat; ++other)
          add(bot_at(seat), bot_at(other), forms[seat] - forms[other]);
      }
    }
  }

  World world_;
  const std::vector<double>& elos_;
  int bots_;
  Stream& luck_;
  Outcomes outcomes_{bots_};
  SoloScores scores_{bots_};
};

// The shares of tournaments with any wrong claim, and with any margin that misses the true lead.
struct WrongTables {
  double claims = 0;
  double margins = 0;
};

// The bots are equal or, with a `gap`, every other one is that much stronger.
WrongTables wrong_tables(World world, int bots, int seeds, int runs, double gap = 0) {
  std::vector<double> elos(bots);
  for (int bot = 0; bot < bots; bot += 2) elos[bot] = gap;
  if (world == World::gauntlet) elos[0] = 400;
  // Draws shrink every lead.
  const auto true_lead = [&](double lead) {
    return world == World::drawn ? elo_at_share(0.45 + share_at_elo(lead) / 10) : lead;
  };
  Stream luck(1'000 * bots + seeds);
  WrongTables wrong;
  for (int run = 0; run < runs; ++run) {
    const Ratings ratings = MadeUpRun(world, elos, luck).judged(seeds);
    bool claim = false;
    bool margin = false;
    for (int index = 0; index < bots * bots; ++index) {
      const Pairing& pair = ratings.pairs(index / bots, index % bots);
      const double lead = true_lead(elos[index / bots] - elos[index % bots]);
      claim |= (pair.stronger || pair.beats) && lead <= 1e-9;
      margin |= pair.table_margin && std::abs(pair.lead->value - lead) > *pair.table_margin + 1e-9;
    }
    wrong.claims += claim ? 1.0 / runs : 0;
    wrong.margins += margin ? 1.0 / runs : 0;
  }
  return wrong;
}

TEST(Claims, AWholeTableIsWrongAtMostOnceIn20) {
  for (std::size_t world = 0; world < world_names.size(); ++world) {
    for (const auto& [bots, seeds, runs] :
         {std::tuple{2, 8, 400}, {4, 4, 20}, {4, 20, 200}, {30, 2, 5}, {30, 8, 40}}) {
      const WrongTables wrong = wrong_tables(static_cast<World>(world), bots, seeds, runs);
      // This allows for the luck of so few runs.
      const double most = 0.05 + 2 * std::sqrt(0.05 * 0.95 / runs);
      EXPECT_LE(wrong.claims, most) << world_names[world] << ' ' << bots << ' ' << seeds;
      EXPECT_LE(wrong.margins, most) << world_names[world] << ' ' << bots << ' ' << seeds;
    }
  }
}

TEST(Claims, ABotFarAboveThirtyOthersIsFoundInEightSeeds) {
  for (const double lead : {400, 4'000}) {
    std::vector<double> elos(31);
    elos[0] = lead;
    Stream luck(1);
    const Ratings ratings = MadeUpRun(World::independent, elos, luck).judged(8);
    int weaker = 0;
    for (int other = 1; other < 31; ++other) weaker += ratings.pairs(0, other).stronger ? 1 : 0;
    EXPECT_GE(weaker, 27) << lead;
  }
}

TEST(Claims, SeventeenToThreeIsALeadEvenBesideASweep) {
  Outcomes outcomes(3);
  for (int seed = 0; seed < 10; ++seed) {
    for (int game = 0; game < 2; ++game) {
      outcomes.add(0, 1, seed < 3 && game == 0 ? -1 : 1, seed);
      for (const int bot : {0, 1}) outcomes.add(bot, 2, 1, seed);
    }
    outcomes.close_seed();
  }
  Ratings ratings = fit_bradley_terry(outcomes);
  judge_pairs(ratings);
  EXPECT_TRUE(ratings.pairs(0, 1).stronger);
  EXPECT_TRUE(ratings.pairs(1, 2).stronger);
  EXPECT_FALSE(ratings.pairs(1, 2).table_margin);
}

TEST(Claims, TwoBotsThatRepeatTheirGamesAreNotToldApartByAThirdsVariety) {
  Outcomes outcomes(3);
  for (int seed = 0; seed < 50; ++seed) {
    outcomes.add(0, 1, 1, 0);
    for (const int bot : {0, 1}) outcomes.add(bot, 2, 1, seed);
    outcomes.close_seed();
  }
  Ratings ratings = fit_bradley_terry(outcomes);
  judge_pairs(ratings);
  EXPECT_FALSE(ratings.pairs(0, 1).stronger);
  EXPECT_TRUE(ratings.pairs(0, 2).stronger);
}

// This prints the rates that docs/statistics.md gives, and takes minutes.
TEST(Claims, DISABLED_RatesInFull) {
  for (const auto& [bots, runs] : {std::pair{2, 2'000}, {4, 2'000}, {30, 400}, {100, 100}}) {
    for (std::size_t world = 0; world < world_names.size(); ++world) {
      fmt::print("{:3} bots, {:12}", bots, world_names[world]);
      for (const auto& [seeds, gap] : {std::pair{4, 0}, {8, 0}, {30, 0}, {8, 100}}) {
        const WrongTables wrong = wrong_tables(static_cast<World>(world), bots, seeds, runs, gap);
        fmt::print(" | {} seeds, gap {}: {:4.1f} {:4.1f}", seeds, gap, 100 * wrong.claims,
                   100 * wrong.margins);
        EXPECT_LE(wrong.claims, 0.05 + 3 * std::sqrt(0.05 * 0.95 / runs));
      }
      fmt::print("\n");
      std::fflush(stdout);
    }
  }
}

}  // namespace
}  // namespace agon
