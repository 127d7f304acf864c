#include "cli/tuning_output.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "cli/progress_bar.h"
#include "cli/verdict_output.h"
#include "os/interrupt.h"
#include "os/program.h"
#include "runtime/json_number.h"
#include "runtime/output.h"
#include "tune/findings.h"

namespace agon {
namespace {

// A cell for each parameter, with its start, its value and the way that it has moved of late.
std::string headings_text(const Tuning& tuning) {
  constexpr std::size_t width = 80;
  constexpr std::size_t most_lines = 20;
  constexpr std::size_t recent_rounds = 4;
  const Values now = present_values(tuning);
  const std::size_t rounds = tuning.rounds.size();
  const Values& before = tuning.rounds[rounds - std::min(rounds, recent_rounds)].centre;
  std::vector<std::string> cells;
  std::size_t widest = 0;
  for (const Parameter& parameter : tuning.parameters) {
    const std::size_t index = cells.size();
    const double moved = (now[index] - parameter.range.playable(before[index]));
    const bool is_steady = std::abs(moved) < parameter.range.span() / 50;
    cells.push_back(fmt::format("  {} {} -> {} {:7}", parameter.name,
                                parameter.text_of(parameter.range.start),
                                parameter.text_of(now[index]),
                                is_steady   ? ""
                                : moved > 0 ? "rising"
                                            : "falling"));
    widest = std::max(widest, cells.back().size());
  }
  const std::size_t columns = cells.size() <= most_lines / 2 ? 1 : std::max(width / widest, 1UL);
  const std::size_t shown = std::min(cells.size(), most_lines * columns);
  std::string text;
  for (std::size_t index = 0; index < shown; ++index)
    text += fmt::format("{}{:{}}", index % columns == 0 ? "\n" : "", cells[index], widest);
  if (shown < cells.size())
    text += fmt::format("\n  and {} more, which `standings` lists", cells.size() - shown);
  return text;
}

Json confirmation_json(const Confirmation& confirmation) {
  const Verdict& verdict = confirmation.verdict;
  Json json{{"elo", verdict.lead.value},
            {"elo95", *verdict.lead.margin},
            {"seeds", verdict.seeds},
            {"gained", confirmation.sign() > 0},
            {"no_evidence", verdict.defect ? Json(name_of(*verdict.defect)) : Json()},
            {"failures", confirmation.failures}};
  if (const auto& gain = confirmation.score_gain)
    json.update({{"gain", gain->value}, {"gain95", *gain->margin}});
  return json;
}

// The words in which the terminal and the report both tell of a run.
class TuningText {
 public:
  explicit TuningText(RunReader& run)
      : run_(run),
        definition_(run.definition()),
        tuning_(*definition_.tuning),
        findings_(findings_of(run)) {}

  [[nodiscard]] std::string spec() const { return tuning_.spec_with(findings_.values()); }
  [[nodiscard]] const TuningFindings& findings() const { return findings_; }

  [[nodiscard]] std::string facts() const {
    const std::string_view way = tuning_.trial == Trial::solo    ? "by score"
                                 : tuning_.trial == Trial::field ? "against a field"
                                                                 : "by self-play";
    return fmt::format("{} tuned {} in {}, over {}{}.",
                       counted(std::ssize(tuning_.parameters), "parameter", "parameters"), way,
                       definition_.has_states() ? definition_.game->name : "a referee's game",
                       counted(findings_.games, "game", "games"),
                       findings_.finished ? "" : " so far");
  }

  [[nodiscard]] std::string gain() const {
    if (!findings_.finished) return "The run is not finished, so it states no gain yet.";
    if (!findings_.confirmation) return "These values were not confirmed, so no gain is known.";
    const Confirmation& confirmation = *findings_.confirmation;
    const Verdict& verdict = confirmation.verdict;
    if (findings_.values() == starts_of(tuning_.ranges()))
      return "Nothing was gained: no values did better than the start.";
    if (verdict.defect == Defect::same_play) {
      return "Nothing was gained: the tuned values played just as the start did, on every seed. "
             "Check that the bot reads them, and that these games reach them.";
    }
    if (verdict.defect)
      return "No gain is known: " + defect_sentences(*verdict.defect, "the tuned bot", "the start");
    const Estimate lead = confirmation.score_gain.value_or(verdict.lead);
    const std::string measure =
        fmt::format("{}{} +/- {} {} against the start, on {} (95%)", lead.value < 0 ? "" : "+",
                    amount(lead.value), amount(*lead.margin), unit(),
                    counted(verdict.seeds, "fresh seed", "fresh seeds"));
    if (confirmation.sign() > 0) return fmt::format("Gained: {}.", measure);
    if (confirmation.sign() < 0)
      return fmt::format("Nothing was gained: {}. Keep the start.", measure);
    return fmt::format("No gain was shown: {}. More games or more --confirm-seeds may show one.",
                       measure);
  }

  [[nodiscard]] std::vector<std::string> cautions() const {
    std::vector<std::string> all;
    std::vector<std::string_view> bounded;
    for (std::size_t index = 0; index < tuning_.parameters.size(); ++index) {
      if (findings_.parameters[index].at_bound) bounded.push_back(tuning_.parameters[index].name);
    }
    if (!bounded.empty()) {
      all.push_back(fmt::format("At a bound: {}. A wider range may hold a better value.",
                                fmt::join(bounded, ", ")));
    }
    if (findings_.confirmation && findings_.confirmation->failures > 0) {
      all.push_back(fmt::format("The tuned values forfeited {} of the confirmation.",
                                counted(findings_.confirmation->failures, "match", "matches")));
    }
    return all;
  }

  [[nodiscard]] std::string failures() const {
    if (findings_.failures == 0) return "";
    std::string text = fmt::format("Values that were tried forfeited {}, which counted as lost.",
                                   counted(findings_.failures, "time", "times"));
    if (!findings_.culprit) return text;
    const auto [index, low, high] = *findings_.culprit;
    const Parameter& parameter = tuning_.parameters[index];
    return fmt::format("{} Each time, {} was {}{}.", text, parameter.name,
                       low == high ? "" : fmt::format("from {} to ", parameter.text_of(low)),
                       parameter.text_of(high));
  }

  [[nodiscard]] std::string assignments(const Values& values) const {
    std::vector<std::string> words;
    for (const Parameter& parameter : tuning_.parameters)
      words.push_back(parameter.name + '=' + parameter.text_of(values[words.size()]));
    return fmt::to_string(fmt::join(words, " "));
  }

  [[nodiscard]] std::string cost(std::size_t index) const {
    const ParameterFinding& found = findings_.parameters[index];
    return found.matters == Matters::yes ? fmt::format("{} {}", amount(found.cost), unit()) : "";
  }

  [[nodiscard]] std::string text() const {
    TextTable table("lrrrlr");
    table.add({"parameter", "range", "start", "value", "matters", "a tenth off costs"});
    for (std::size_t index = 0; index < tuning_.parameters.size(); ++index) {
      const Parameter& each = tuning_.parameters[index];
      const ParameterFinding& found = findings_.parameters[index];
      table.add({each.name, each.text_of(each.range.min) + " to " + each.text_of(each.range.max),
                 each.text_of(each.range.start), each.text_of(found.value),
                 std::string(name_of(found.matters)), cost(index)});
    }
    std::string text = paragraph(facts()) + '\n' + table.text() + '\n';
    const std::string path = printable(shell_word(run_.path().string()));
    if (findings_.failures > 0) text += paragraph(failures());
    for (const auto& [match, values, fault] : findings_.failure_examples) {
      text += fmt::format("  {}:{}  {}\n    {}: {}\n", path, match, assignments(values),
                          name_of(fault.kind), excerpt(fault.detail, 200));
    }
    if (findings_.failures > 0) text += '\n';
    for (const std::string& caution : cautions()) text += paragraph(caution);
    const std::string more =
        findings_.finished ? fmt::format(" --games {}", 4 * findings_.games) : "";
    return text + paragraph(gain()) +
           fmt::format("Go on with: {} resume {}{}\n\n{}\n", program_name(), path, more,
                       printable(shell_word(spec())));
  }

  [[nodiscard]] Json json() const {
    Json json{{"run", run_.path()},
              {"finished", findings_.finished},
              {"parameters", tuning_.values_json(findings_.values())},
              {"spec", spec()},
              {"games", findings_.games},
              {"confirmation", findings_.finished && findings_.confirmation
                                   ? confirmation_json(*findings_.confirmation)
                                   : Json()}};
    for (std::size_t index = 0; index < tuning_.parameters.size(); ++index) {
      const ParameterFinding& found = findings_.parameters[index];
      json["findings"][tuning_.parameters[index].name] = {
          {"matters", name_of(found.matters)}, {"cost", found.cost}, {"at_bound", found.at_bound}};
    }
    json["failures"] = {{"count", findings_.failures}, {"culprit", {}}, {"first", Json::array()}};
    if (const auto& culprit = findings_.culprit) {
      json["failures"]["culprit"] = {{"parameter", tuning_.parameters[culprit->parameter].name},
                                     {"from", culprit->low},
                                     {"to", culprit->high}};
    }
    for (const auto& [match, values, fault] : findings_.failure_examples) {
      json["failures"]["first"].push_back({{"match", match},
                                           {"parameters", tuning_.values_json(values)},
                                           {"fault", name_of(fault.kind)},
                                           {"detail", fault.detail}});
    }
    return json;
  }

 private:
  [[nodiscard]] std::string_view unit() const {
    if (tuning_.trial != Trial::solo) return "Elo";
    return definition_.has_relative_scores() ? "per cent" : "points";
  }

  [[nodiscard]] std::string amount(double size) const {
    return decimal(size, tuning_.trial == Trial::solo ? 2 : 1);
  }

  const RunReader& run_;
  const Definition& definition_;
  const Tuning& tuning_;
  TuningFindings findings_;
};

}  // namespace

void play_and_show_values(Run& run, std::optional<int> jobs) {
  const InterruptGuard guard;
  ProgressBar bar;
  play_tuning(run, jobs, [&](RunProgress progress) {
    const Tuning& tuning = *run.definition().tuning;
    bar.update(progress, [&] {
      return (is_confirmation(tuning.rounds.back()) ? ", confirming" : "") + headings_text(tuning);
    });
  });
}

void print_tuning(RunReader& run, bool json) {
  const TuningText text(run);
  json ? print_json(text.json()) : fmt::print("{}", text.text());
}

TuningPage tuning_page_of(RunReader& run, const Redactor& redactor, bool with_details) {
  const TuningText text(run);
  const TuningFindings& findings = text.findings();
  Entrant bot = run.definition().bots[candidate_bot];
  bot.spec = text.spec();
  TuningPage page{.facts = text.facts(),
                  .gain = text.gain(),
                  .cautions = text.cautions(),
                  .spec = redactor.spec(bot),
                  .values = text.assignments(findings.values()),
                  .failures = text.failures()};
  for (const ParameterFinding& found : findings.parameters) {
    constexpr auto remarks =
        name_list("Matters", "Its effect is not yet clear", "Does next to nothing");
    const std::string cost = text.cost(page.parameters.size());
    std::string remark(remarks[static_cast<int>(found.matters)]);
    if (!cost.empty()) remark += fmt::format(": a tenth of its range off costs about {}", cost);
    page.parameters.push_back({found.value, found.matters == Matters::yes, found.cost, remark});
  }
  for (const auto& [match, values, fault] : findings.failure_examples) {
    page.failure_examples.push_back(
        fmt::format("match {}, {}: {}\n{}", match, name_of(fault.kind), text.assignments(values),
                    with_details ? redactor.message(fault.detail) : ""));
  }
  return page;
}

}  // namespace agon
