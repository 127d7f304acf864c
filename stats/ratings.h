#pragma once

#include <vector>

#include "stats/estimate.h"

namespace agon {

// A value for each ordered pair of bots.
template <class T>
class PairTable {
 public:
  PairTable() = default;
  explicit PairTable(int bots) : bots_(bots), values_(bots_ * bots_) {}

  T& operator()(int bot, int other) { return values_[bot * bots_ + other]; }
  const T& operator()(int bot, int other) const { return values_[bot * bots_ + other]; }

 private:
  std::size_t bots_ = 0;
  std::vector<T> values_;
};

struct Results {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  [[nodiscard]] std::int64_t total() const { return wins + draws + losses; }
  [[nodiscard]] double points() const { return wins + draws / 2.0; }
  [[nodiscard]] Results reversed() const { return {losses, draws, wins}; }

  void add(const Results& more) {
    wins += more.wins;
    draws += more.draws;
    losses += more.losses;
  }
};

// One bot's results against another, gathered seed by seed. A bot wins by the better rank or, in a
// solo game, by the better score. A seed's "net" is its wins less its losses. Between equal bots a
// net is as likely to be negative as positive, however the games of one seed hang together.
struct HeadToHead : Results {
  std::int64_t seeds = 0;
  std::int64_t squared_nets = 0;
  std::int64_t largest_net = 0;  // in size
  std::uint64_t first_games = 0;
  bool varied = false;

  // `games` is a hash of the games that gave these results.
  void add_seed(const Results& results, std::uint64_t games);
  [[nodiscard]] HeadToHead reversed() const;

  [[nodiscard]] bool always_level() const { return seeds > 1 && squared_nets == 0; }
  [[nodiscard]] bool always_same_games() const { return seeds > 1 && !varied; }
  // How far the sum of the nets is above what random signs give, in normal deviations.
  [[nodiscard]] double deviations() const;
};

struct Rating {
  // Elo or, in a solo game, the mean score. A solo bot with several seeds and no margin scored the
  // same on them all.
  Estimate strength;
  std::int64_t seeds = 0;
  // Counted from 0. Ratings can be compared only within a group; a bot with no results has none.
  std::optional<int> group;
  // A sweep, or results that never vary, leave the group's margins to a cruder rule.
  bool approximate = false;
};

// All that is known of one bot against another.
struct Pairing : HeadToHead {
  // In strength, if the two can be compared. Its margin is for this pair taken alone.
  std::optional<Estimate> lead;
  std::optional<double> superiority;  // solo games only: the likelihood that the lead is above 0
  // The lead's standard error. Across a sweep it has none, since the results set it no limit.
  std::optional<double> lead_error;
  // Student's t for "this bot does better than the other, over all their games".
  std::optional<double> overall_t;

  // What `judge_pairs` concludes.
  bool stronger = false;
  bool beats = false;  // head to head, which a weaker bot may do too
  std::optional<double> table_margin;
};

// Indexed by the bots' places in the definition.
struct Ratings {
  bool solo = false;  // strengths are mean scores, not Elo
  std::vector<Rating> bots;
  PairTable<Pairing> pairs;
  int groups = 0;
};

// Two equal bots split five seeds all one way 6% of the time, so five can prove nothing.
inline constexpr std::int64_t fewest_telling_seeds = 6;

// Decides what may be claimed of each pair, with a 5% risk that any claim in the table is wrong.
//
// Thirty bots make 435 pairs, so a 5% risk for each would find some twenty differences among copies
// of one bot. Holm's method shares one risk among all the tests instead, and whenever a test is
// passed, gives its share to the rest. The margins of the leads share a risk likewise.
void judge_pairs(Ratings& ratings);

}  // namespace agon
