#include "tune/findings.h"

#include <cmath>

namespace agon {
namespace {

constexpr std::size_t example_limit = 5;

Matters matters_of(const Influence& influence) {
  if (influence.is_certain) return Matters::yes;
  return influence.is_negligible ? Matters::no : Matters::unclear;
}

// A parameter is to blame if most of what was tried within its span of failures did fail, and
// something was tried outside it.
std::optional<Culprit> find_culprit(std::span<const Values> failed, std::span<const Values> tried) {
  constexpr std::size_t least_failures = 5;
  if (failed.size() < least_failures) return std::nullopt;
  std::optional<Culprit> culprit;
  auto fewest = std::min(2 * std::ssize(failed), std::ssize(tried));
  for (int index = 0; index < std::ssize(failed[0]); ++index) {
    const auto value = [&](const Values& values) { return values[index]; };
    const auto [lowest, highest] = std::ranges::minmax_element(failed, {}, value);
    const Culprit suspect{index, value(*lowest), value(*highest)};
    const auto within = std::ranges::count_if(
        tried, [&](double each) { return each >= suspect.low && each <= suspect.high; }, value);
    if (within >= fewest) continue;
    fewest = within;
    culprit = suspect;
  }
  return culprit;
}

void add_failures(const Definition& definition, const Search& search, TuningFindings& findings) {
  if (search.failures().empty()) return;
  const ProbeSchedule probes(*definition.tuning, definition.seed);
  std::vector<Values> failed;
  for (const auto& [key, failure] : search.failures()) {
    failed.push_back(probes.probe_at(probes.place_of(key.first))[key.second]);
    findings.failures += failure.matches;
    if (failed.size() <= example_limit)
      findings.failure_examples.push_back({failure.match, failed.back(), failure.fault});
  }
  std::vector<Values> tried;
  for (const ProbeResult& sample : search.tuner().samples())
    tried.insert(tried.end(), sample.probe.begin(), sample.probe.end());
  findings.culprit = find_culprit(failed, tried);
}

}  // namespace

Values TuningFindings::values() const {
  Values all;
  for (const ParameterFinding& parameter : parameters) all.push_back(parameter.value);
  return all;
}

Values present_values(const Tuning& tuning) {
  Values values = tuning.rounds.back().centre;
  if (is_confirmation(tuning.rounds.back())) return values;
  for (std::size_t index = 0; index < values.size(); ++index)
    values[index] = tuning.parameters[index].range.playable(values[index]);
  return values;
}

TuningFindings findings_of(RunReader& run) {
  const Definition& definition = run.definition();
  const Tuning& tuning = *definition.tuning;
  Search search(definition);
  run.for_each(Reading::results, [&](const MatchRecord& record) { search.add(record); });

  TuningFindings findings{.finished = search.is_finished() && is_confirmation(tuning.rounds.back()),
                          .games = search.tuner().seeds() * Schedule(definition).matches_per_seed(),
                          .confirmation = search.confirmation()};
  const Values values = present_values(tuning);
  const std::vector<Influence> influences = search.tuner().influences();
  // Near an even score, a lead of 1 in net wins a game is worth two logits.
  const double unit = tuning.trial == Trial::solo ? 1 : 2 * elo_per_logit;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Range& range = tuning.parameters[index].range;
    const double room = std::min(values[index] - range.min, range.max - values[index]);
    // A switch is always at one of its bounds.
    const bool is_switch = range.whole && range.span() == 1;
    findings.parameters.push_back({values[index], !is_switch && room <= range.span() / 100,
                                   matters_of(influences[index]), unit * influences[index].cost});
  }
  add_failures(definition, search, findings);
  return findings;
}

}  // namespace agon
