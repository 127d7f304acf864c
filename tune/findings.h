#pragma once

#include "tournament/store/run_reader.h"
#include "tune/search.h"

// What a tuning run has found so far.
namespace agon {

enum class Matters : std::uint8_t { yes, unclear, no };
constexpr auto names_of(Matters) { return name_list("yes", "unclear", "no"); }

struct ParameterFinding {
  double value = 0;
  bool at_bound = false;
  Matters matters = Matters::unclear;
  double cost = 0;  // of being a tenth of the range off: in Elo, or in a solo game in score
};

struct FailureExample {
  std::int64_t match = 0;
  Values values;
  Fault fault;
};

// The values of one parameter that hold every failure, and little else.
struct Culprit {
  int parameter = 0;
  double low = 0;
  double high = 0;
};

struct TuningFindings {
  bool finished = false;
  std::int64_t games = 0;  // without confirmations
  std::vector<ParameterFinding> parameters;
  std::optional<Confirmation> confirmation;
  std::int64_t failures = 0;
  std::vector<FailureExample> failure_examples;  // the first few
  std::optional<Culprit> culprit;

  [[nodiscard]] Values values() const;
};

TuningFindings findings_of(RunReader& run);

// The latest values that the definition has.
Values present_values(const Tuning& tuning);

}  // namespace agon
