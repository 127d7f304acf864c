#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/json.h"
#include "stats/probes.h"
#include "stats/sequential_test.h"

namespace agon {

inline constexpr int parameter_limit = 256;

struct Parameter {
  std::string name;
  Range range;

  // As a bot is given it. A real value always has a point.
  [[nodiscard]] std::string text_of(double value) const;
};

// Throws bad input, naming the parameter, unless all can be tuned together.
void require_sound(std::span<const Parameter> parameters);

// What makes a run a tuning run. Its tables are those of a sequential test, but the candidate and
// the baseline are one bot, with the two sides of a probe for values. The definition's own specs
// have the starting values. Rounds are added as the run goes on, and never change.
//
// A round without `below` and `above` is a confirmation: its centre plays against the start.
struct Tuning {
  std::string spec;  // with {NAME} for each value
  std::vector<Parameter> parameters;
  Trial trial = Trial::duel;
  std::int64_t budget = 0;  // in seeds, without confirmations
  std::optional<std::int64_t> confirm_seeds;
  std::vector<Round> rounds;

  [[nodiscard]] std::vector<Range> ranges() const;
  [[nodiscard]] std::int64_t seeds() const;
  [[nodiscard]] std::int64_t searched_seeds() const;  // without confirmations
  [[nodiscard]] std::string spec_with(const Values& values) const;
  [[nodiscard]] Json values_json(const Values& values) const;  // by name
  // Which side of a probe a bot of the definition plays. The bots of a field play neither.
  [[nodiscard]] std::optional<int> side_of(int bot) const;
};

inline bool is_confirmation(const Round& round) { return round.below.empty(); }

// The NAME of each {NAME} in a spec. Braces after a $ are left to a shell.
std::vector<std::string_view> placeholders_in(std::string_view spec);

Json tuning_json(const Tuning& tuning);
// Throws bad input or a Json::exception if it makes no sense.
Tuning parse_tuning(const Json& json);

// Finds the probe that each seed of a tuning run plays.
class ProbeSchedule {
 public:
  struct Place {
    const Round* round;
    std::int64_t first_seed;  // of the probe
    std::int64_t seeds;
    bool opens_round;
  };

  // The tuning must outlive this, and may gain rounds meanwhile.
  ProbeSchedule(const Tuning& tuning, Seed run_seed)
      : tuning_(tuning), ranges_(tuning.ranges()), run_seed_(run_seed) {}

  // Seeds are counted from 0. Throws bad input if no round has this one.
  [[nodiscard]] Place place_of(std::int64_t seed_index) const;
  [[nodiscard]] Probe probe_at(const Place& place) const;

 private:
  const Tuning& tuning_;
  std::vector<Range> ranges_;
  Seed run_seed_;
};

}  // namespace agon
