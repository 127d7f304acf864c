#include "report/selection.h"

#include <map>
#include <set>

#include "tournament/losses.h"

namespace agon::report {
namespace {

constexpr std::size_t upset_limit = 5;
constexpr std::size_t cause_limit = 8;
constexpr std::size_t watched_causes = 4;

// The first match of the highest merit.
struct Best {
  std::int64_t match = no_match;
  double merit = 0;

  void offer(std::int64_t number, double its_merit) {
    if (match == no_match || its_merit > merit) *this = {number, its_merit};
  }
};

// Sees each match of a run once, and keeps two for each pair of bots: one that ends as theirs
// mostly do, and the most surprising. So its memory does not grow with the run.
class MatchPicker {
 public:
  MatchPicker(const Definition& definition, const Standings& standings)
      : definition_(definition),
        standings_(standings),
        teams_(teams_by_seat(definition)),
        places_(places_of_bots(standings)),
        bots_(std::min<int>(places_.size(), paired_bot_limit)),
        pairs_(bots_) {
    for_each_pair([&](int place, int other) {
      const Pairing& results = standings.pairing(standings.rows[place], standings.rows[other]);
      const bool mostly_drawn = results.draws > std::max(results.wins, results.losses);
      pairs_(place, other).usual_result = mostly_drawn                     ? 0
                                          : results.wins >= results.losses ? 1
                                                                           : -1;
    });
  }

  void watch(const MatchRecord& record) {
    for (int seat = 0; seat < record.bots.size(); ++seat) {
      const int place = places_[record.bots[seat]];
      if (place >= bots_) continue;
      if (standings_.solo) {
        pairs_(place, place).example.offer(record.number, 0);
        pairs_(place, place).surprise.offer(record.number, solo_merit(definition_, record));
      }
      for (int rival = 0; rival < record.bots.size(); ++rival) {
        const int other = places_[record.bots[rival]];
        if (other <= place || other >= bots_ || teams_[seat] == teams_[rival]) continue;
        Pair& pair = pairs_(place, other);
        const int result =
            std::clamp(record.placings[rival].rank - record.placings[seat].rank, -1, 1);
        const bool clean = record.forfeits.empty();
        pair.example.offer(record.number, 2 * (result == pair.usual_result) + clean);
        if (clean && result < 0 && record.placings[rival].rank == 1)
          pair.surprise.offer(record.number, record.ticks);
      }
    }
  }

  [[nodiscard]] PairTable<std::int64_t> examples() const {
    PairTable<std::int64_t> examples(bots_);
    for_each_pair(
        [&](int place, int other) { examples(place, other) = pairs_(place, other).example.match; });
    return examples;
  }

  // With many seats, one match serves many pairings.
  [[nodiscard]] std::vector<Pick> pairings(const Schedule& schedule) const {
    std::vector<Pick> picks;
    PairTable<std::uint8_t> served(static_cast<int>(places_.size()));
    for_each_pair([&](int place, int other) {
      const std::int64_t match = pairs_(place, other).example.match;
      if (match == no_match || served(place, other) != 0) return;
      picks.push_back({match, standings_.solo ? Reason::first : Reason::pairing});
      const Lineup lineup = schedule[match].bots;
      for (const int bot : lineup) {
        for (const int rival : lineup) served(places_[bot], places_[rival]) = 1;
      }
    });
    return picks;
  }

  // Wins over a bot that is clearly stronger, the widest gap first.
  [[nodiscard]] std::vector<Pick> upsets() const {
    std::vector<std::pair<double, std::int64_t>> found;
    for_each_pair([&](int place, int other) {
      const Standing& favourite = standings_.rows[place];
      const Standing& outsider = standings_.rows[other];
      const std::int64_t match = pairs_(place, other).surprise.match;
      if (match != no_match && standings_.told_apart(favourite, outsider))
        found.emplace_back(outsider.strength.value - favourite.strength.value, match);
    });
    std::ranges::sort(found);
    found.resize(std::min(found.size(), upset_limit));
    std::vector<Pick> picks;
    picks.reserve(found.size());
    for (const auto& [gap, match] : found) picks.push_back({match, Reason::upset});
    return picks;
  }

  [[nodiscard]] std::vector<Pick> best_scores() const {
    std::vector<Pick> picks(bots_);
    for (int place = 0; place < bots_; ++place)
      picks[place] = {pairs_(place, place).surprise.match, Reason::best};
    return picks;
  }

 private:
  struct Pair {
    int usual_result = 0;  // 1 if the better bot mostly wins, and -1 if it mostly loses
    Best example;
    Best surprise;  // the longest win of the weaker bot, or a solo bot's best score
  };

  // Neighbours come first, so that a tight budget shows every bot, and close matches.
  void for_each_pair(auto visit) const {
    for (int gap = 0; gap < bots_; ++gap) {
      for (int place = 0; place + gap < bots_; ++place) visit(place, place + gap);
    }
  }

  const Definition& definition_;
  const Standings& standings_;
  Lineup teams_;
  std::vector<int> places_;
  int bots_;
  PairTable<Pair> pairs_;
};

// Counts every bot's losses by cause.
class StoryTeller {
 public:
  StoryTeller(const Definition& definition, const Standings& standings)
      : definition_(definition),
        places_(places_of_bots(standings)),
        stories_(places_.size()),
        kinds_(places_.size()) {}

  void watch(const MatchRecord& record) {
    for (int seat = 0; seat < record.bots.size(); ++seat) {
      const int place = places_[record.bots[seat]];
      if (stories_[place].first_match == no_match) stories_[place].first_match = record.number;
      if (const auto kind = kind_of_loss(definition_, record, seat))
        kinds_[place][*kind].add({record.number, seat, record.ticks});
    }
  }

  std::vector<BotStory> stories() && {
    for (std::size_t place = 0; place < stories_.size(); ++place) {
      BotStory& story = stories_[place];
      for (const auto& [name, kind] : kinds_[place]) {
        const auto& [cause, detail] = name;
        story.losses += kind.losses();
        story.causes.push_back({detail.empty() ? cause : fmt::format("{}, {}", cause, detail),
                                kind.losses(), kind.typical().match});
      }
      std::ranges::stable_sort(story.causes, std::greater(), &LossGroup::count);
      story.causes.resize(std::min(story.causes.size(), cause_limit));
    }
    return std::move(stories_);
  }

 private:
  const Definition& definition_;
  std::vector<int> places_;
  std::vector<BotStory> stories_;
  std::vector<std::map<LossName, LossKind>> kinds_;
};

// For each bot, a typical loss of its commonest cause, or of the next, and so on.
std::vector<Pick> typical_losses(std::span<const BotStory> stories, std::size_t nth) {
  std::vector<Pick> picks;
  for (int place = 0; place < std::ssize(stories); ++place) {
    if (nth < stories[place].causes.size())
      picks.push_back({stories[place].causes[nth].typical_match, Reason::loss, place});
  }
  return picks;
}

std::vector<Pick> first_faults(const Standings& standings) {
  std::vector<Pick> picks;
  for (const Standing& row : standings.rows) {
    for (const FaultTally& tally : row.faults) {
      if (tally.count > 0) picks.push_back({tally.first_match, Reason::fault});
    }
  }
  return picks;
}

}  // namespace

std::vector<int> places_of_bots(const Standings& standings) {
  std::vector<int> places(standings.rows.size());
  for (int place = 0; place < std::ssize(places); ++place)
    places[standings.rows[place].bot] = place;
  return places;
}

Selection select_matches(RunReader& run, const Standings& standings,
                         std::span<const std::int64_t> chosen) {
  MatchPicker picker(run.definition(), standings);
  StoryTeller teller(run.definition(), standings);
  run.work_out_causes();
  run.rewind(Reading::results);
  // A sequential test may have stored more matches than count.
  for (std::int64_t count = 0; count < standings.matches; ++count) {
    const MatchRecord& record = *run.next();
    picker.watch(record);
    teller.watch(record);
  }

  Selection selection{picker.examples(), {}, std::move(teller).stories()};
  std::set<std::int64_t> taken{no_match};
  const auto take = [&](Pick pick) {
    if (taken.insert(pick.match).second) selection.picks.push_back(pick);
  };
  for (const std::int64_t match : chosen) take({match, Reason::chosen});

  // The kinds take turns, so that none crowds out the others.
  std::array kinds{picker.pairings(Schedule(run.definition())),
                   standings.solo ? picker.best_scores() : picker.upsets(), first_faults(standings),
                   typical_losses(selection.stories, 0)};
  // A loss that is also of another kind comes as early, but under that name.
  std::map<std::int64_t, Pick> others;
  for (const std::vector<Pick>& picks : std::span(kinds).first(kinds.size() - 1)) {
    for (const Pick& pick : picks) others.emplace(pick.match, pick);
  }
  for (Pick& pick : kinds.back()) pick = others.emplace(pick.match, pick).first->second;
  std::size_t longest = 0;
  for (const std::vector<Pick>& picks : kinds) longest = std::max(longest, picks.size());
  for (std::size_t turn = 0; turn < longest; ++turn) {
    for (const std::vector<Pick>& picks : kinds) {
      if (turn < picks.size()) take(picks[turn]);
    }
  }
  for (std::size_t nth = 1; nth < watched_causes; ++nth) {
    for (const Pick& pick : typical_losses(selection.stories, nth)) take(pick);
  }
  return selection;
}

}  // namespace agon::report
