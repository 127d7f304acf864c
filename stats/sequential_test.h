#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/core/fields.h"
#include "stats/estimate.h"
#include "stats/likelihood.h"

namespace agon {

// Whom the candidate is measured against.
enum class Trial : std::uint8_t {
  duel,    // the baseline, on two seats
  copies,  // the baseline in every other seat
  table,   // the baseline, while other bots fill the table
  field,   // the same opponents as the baseline
  solo,    // the baseline's score on the same seed
};
constexpr auto names_of(Trial) { return name_list("duel", "copies", "table", "field", "solo"); }

// The unit of a test's bounds.
enum class Model : std::uint8_t { normalized, logistic, score };
constexpr auto names_of(Model) { return name_list("normalized", "logistic", "score"); }

// With `none` the test has ended, since more games like those so far would prove nothing.
enum class Decision : std::uint8_t { undecided, h0, h1, none };
constexpr auto names_of(Decision) { return name_list("continue", "H0", "H1", "none"); }

// Why a test's games are no evidence.
enum class Defect : std::uint8_t { baseline_fails, same_play, same_games, one_sided_field };
constexpr auto names_of(Defect) {
  return name_list("baseline-fails", "same-play", "same-games", "one-sided-field");
}

// H0: the candidate leads by `bound0`. H1: it leads by `bound1`.
struct TestPlan {
  static constexpr double elo_limit = 1'000;
  static constexpr double least_risk = 1e-9;
  static constexpr double most_risk = 0.49;

  Trial trial = Trial::duel;
  Model model = Model::normalized;
  double bound0 = 0;
  double bound1 = 5;
  double alpha = 0.05;  // the risk of accepting H1 when H0 holds
  double beta = 0.05;   // and the reverse
  // A solo difference counts up to this size. At 1, only its sign does.
  std::int64_t cap = 1;

  [[nodiscard]] double lower_llr() const;
  [[nodiscard]] double upper_llr() const;
};

// Seeds on which the candidate took 0, 1/2, 1, 3/2 and 2 points.
using Pentanomial = std::array<std::int64_t, pair_cells>;

struct Verdict {
  TestPlan plan;
  Decision decision = Decision::undecided;
  double llr = 0;
  std::int64_t seeds = 0;
  Estimate lead;          // in logistic Elo or, if the bounds are scores, in those
  bool reliable = false;  // the margin is not if every seed had the same result
  double superiority = 0.5;
  // Duels only.
  Pentanomial pentanomial{};
  double normalized_elo = 0;

  std::optional<Defect> defect;
};

// Weighs one score a seed: from 0 to 1, with a mean of a half between equal bots.
//
// It counts how often each score was seen, and asks how much likelier those counts are if H1 holds
// than if H0 does. The logarithm of that ratio (LLR) decides once it leaves bounds set by the
// risks.
class SequentialTest {
 public:
  explicit SequentialTest(const TestPlan& plan);

  void add(double score, std::int64_t seeds = 1);

  [[nodiscard]] const TestPlan& plan() const { return plan_; }
  [[nodiscard]] Decision decision() const { return decision_at(llr()); }
  [[nodiscard]] Verdict verdict() const;

 private:
  [[nodiscard]] double llr() const;
  [[nodiscard]] Decision decision_at(double llr) const;
  [[nodiscard]] double score_at(double lead) const;
  [[nodiscard]] double lead_at(double score) const;

  TestPlan plan_;
  double mean0_;
  double mean1_;
  double lower_llr_;
  double upper_llr_;
  std::vector<ScoreCell> cells_;  // by score
};

}  // namespace agon
