#pragma once

#include <map>

#include "tournament/trial.h"
#include "tune/method/tuner.h"

namespace agon {

// The last values that a run settled on, against its start. No game of these helped to choose them.
struct Confirmation {
  Verdict verdict;
  std::optional<Estimate> score_gain;  // in a solo game
  std::int64_t failures = 0;           // matches that the tuned values forfeited

  // With 95% confidence: 1 for a gain, -1 for a loss, and otherwise 0.
  [[nodiscard]] int sign() const;
};

// One side of a probe that forfeited, and the first match in which it did.
struct FailedValues {
  std::int64_t match = 0;
  Fault fault;
  std::int64_t matches = 0;
};

// Follows the matches of a tuning run, and plans its rounds.
//
// Matches finish in any order, so each is added to its seed, and a seed goes to the tuner once it
// and all before it are whole. The values thus depend on neither jobs nor interruptions.
class Search final : public StoppingRule {
 public:
  // By the first seed of the probe, and the side.
  using Failures = std::map<std::pair<std::int64_t, int>, FailedValues>;

  // The definition must outlive this. Throws bad input if its tables are damaged.
  explicit Search(const Definition& definition);

  // Never ends the run.
  std::optional<std::int64_t> add(const MatchRecord& record) override;

  // What to play once all of the definition's rounds are, or nothing if the run is then over.
  [[nodiscard]] std::optional<Round> next_round() const;
  // The seeds of all rounds, with those that the budgets still call for.
  [[nodiscard]] std::int64_t planned_seeds() const;
  [[nodiscard]] bool is_finished() const { return seeds_ == planned_seeds(); }

  [[nodiscard]] const Tuner& tuner() const { return tuner_; }
  [[nodiscard]] const Failures& failures() const { return failures_; }
  // Of the latest values, as far as it has got.
  [[nodiscard]] std::optional<Confirmation> confirmation() const;

 private:
  struct OpenSeed {
    std::int64_t matches = 0;
    Comparisons comparisons;
    std::array<std::optional<double>, 2> scores;  // in a solo game, unless the side failed
  };

  // What is known of the confirmation of one set of values.
  struct Check {
    const std::int64_t first_seed;
    TrialRule rule;
    std::int64_t failures = 0;
    double gains = 0;
    double squared_gains = 0;
  };

  [[nodiscard]] std::int64_t confirmation_begins() const;
  void confirm(const MatchRecord& record);
  void note_failures(const MatchRecord& record, std::int64_t first_seed);
  void close(const OpenSeed& seed);
  [[nodiscard]] double lead_of(const OpenSeed& seed) const;

  const Definition& definition_;
  const Tuning& tuning_;
  ProbeSchedule probes_;
  std::int64_t matches_per_seed_;
  Lineup teams_;
  Tuner tuner_;
  std::map<std::int64_t, OpenSeed> open_seeds_;
  std::int64_t seeds_ = 0;  // that are closed
  double probe_lead_ = 0;   // over those of the present probe
  Failures failures_;
  std::optional<Check> check_;
};

// Plays a tuning run until its budgets are spent. Progress counts all that they call for.
void play_tuning(Run& run, std::optional<int> jobs,
                 const std::function<void(RunProgress)>& on_progress);

}  // namespace agon
