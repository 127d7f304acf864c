#pragma once

#include <map>

#include "stats/sequential_test.h"
#include "tournament/choices.h"
#include "tournament/run.h"

// A sequential test as a run.
namespace agon {

// Their places in the definition.
inline constexpr int candidate_bot = 0;
inline constexpr int baseline_bot = 1;

// The bots of `choices` are the candidate, the baseline and any opponents. Spare seats are filled
// with copies of the opponents or, without any, of the baseline.
Definition define_trial(Choices choices, const TestPlan& plan, Games games);

// Gives the test each seed once it and all before it are finished, until the test is decided.
class TrialReferee final : public Referee {
 public:
  // Throws bad input if the definition's test is damaged.
  explicit TrialReferee(const Definition& definition);

  std::optional<std::int64_t> judge(const MatchRecord& record) override;

  [[nodiscard]] Verdict verdict() const { return test_.verdict(); }

 private:
  struct OpenSeed {
    std::int64_t matches = 0;
    std::int64_t comparisons = 0;
    double lead = 0;  // the candidate's, in comparisons won or in score
  };

  void weigh(const MatchRecord& record, OpenSeed& seed) const;
  [[nodiscard]] double score_of(const OpenSeed& seed) const;

  SequentialTest test_;
  std::int64_t matches_per_seed_;
  std::int64_t closed_seeds_ = 0;
  std::map<std::int64_t, OpenSeed> open_seeds_;  // sparse: a file can hold any match number
  std::optional<std::int64_t> decided_at_;
};

}  // namespace agon
