#pragma once

#include <map>
#include <unordered_set>

#include "runtime/json.h"
#include "stats/sequential_test.h"
#include "tournament/choices.h"
#include "tournament/run.h"

// A sequential test as a run.
namespace agon {

// Their places in the definition.
inline constexpr int candidate_bot = 0;
inline constexpr int baseline_bot = 1;

// Throws bad input, naming the option to change.
void require_sound(const TestPlan& plan);
Json plan_json(const TestPlan& plan);

// The usual way to compare two bots. Throws bad input if the opponents have no seat.
Trial trial_of(int seats, std::int64_t opponents);

// The bots of `choices` are the candidate, the baseline and any opponents. Spare seats are filled
// with copies of the opponents or, without any, of the baseline.
Definition define_comparison(Choices choices, Trial trial, Games games);
Definition define_trial(Choices choices, const TestPlan& plan, Games games);

// Throws bad input unless a stored definition has the tables of such a trial.
void require_tables_of(Trial trial, const Definition& definition);

// How the candidate and the baseline placed against their opponents, over some matches.
struct Comparisons {
  int count = 0;
  int net_wins = 0;  // of both together
  int lead = 0;      // the candidate's net wins, less the baseline's at tables without it

  void add(const MatchRecord& record, const Lineup& teams, Trial trial);
};

// Ends a run when its sequential test is decided, or when its games are plainly no evidence.
//
// Matches finish in any order, so each is added to its seed, and a seed goes to the test once it
// and all before it are whole. Where the run ends thus depends on neither jobs nor interruptions.
//
// The test sees only scores, and would as soon pass a bot for beating a baseline that cannot start.
// So the rule also watches the games. While they show a Defect, it holds back the test's decision.
// If the defect lasts for longer than chance can explain, it ends the run without one. A seed that
// repeats the games of an earlier one is no new evidence, and never reaches the test.
class TrialRule final : public StoppingRule {
 public:
  // Throws bad input if the definition's test is damaged. The definition must outlive the rule.
  explicit TrialRule(const Definition& definition);
  // One that only measures the candidate's lead from this seed on, and never ends the run.
  static TrialRule measuring(const Definition& definition, Trial trial, std::int64_t first_seed);

  std::optional<std::int64_t> add(const MatchRecord& record) override;

  [[nodiscard]] Verdict verdict() const;

 private:
  // Counts that add up over matches, and then over seeds.
  struct Counts {
    std::int64_t baseline_games = 0;
    std::int64_t baseline_failures = 0;
  };

  struct OpenSeed : Counts {
    std::int64_t matches = 0;
    Comparisons comparisons;
    double score_lead = 0;         // in a solo game
    std::uint64_t games = 0;       // a hash of them all
    std::uint64_t difference = 0;  // 0 if exchanging the two bots changed no game
  };

  struct Finding {
    Defect defect;
    bool certain;
  };

  TrialRule(const Definition& definition, const TestPlan& plan);

  void weigh(const MatchRecord& record, OpenSeed& seed) const;
  void inspect(const MatchRecord& record, OpenSeed& seed) const;
  void close(const OpenSeed& seed);
  [[nodiscard]] std::optional<Finding> finding() const;
  [[nodiscard]] Decision decision() const;

  const Definition& definition_;
  SequentialTest test_;
  std::int64_t matches_per_seed_;
  Lineup teams_;
  std::int64_t first_seed_ = 0;
  bool decides_ = true;
  std::map<std::int64_t, OpenSeed> open_seeds_;  // sparse: a file can hold any match number
  std::optional<std::int64_t> stop_at_;

  // Of the seeds that the test has had.
  std::int64_t seeds_ = 0;
  Counts totals_;
  std::int64_t comparisons_ = 0;
  std::int64_t net_wins_ = 0;
  std::int64_t failing_seeds_ = 0;  // the latest, in a row, on which the baseline always failed
  std::unordered_set<std::uint64_t> seen_games_;
  std::int64_t repeating_seeds_ = 0;  // the latest, in a row, whose games an earlier seed had
  bool play_differed_ = false;
};

}  // namespace agon
