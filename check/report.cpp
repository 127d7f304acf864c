#include "check/report.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "check/baseline.h"
#include "os/program.h"
#include "runtime/junit.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr std::size_t shown_failures = 3;

const std::string& bot_in(const CheckReport& report, int match, int seat) {
  return report.definition.bots[report.matches[match].bots[seat]].name;
}

std::string cause_text(const CheckReport& report, const CheckFailure& failure) {
  if (!failure.seat) return failure.detail;
  return fmt::format("'{}' in seat {} {}", bot_in(report, failure.match, *failure.seat),
                     *failure.seat, failure.detail);
}

// With what each shows. After an update the old version is gone.
std::vector<std::pair<std::string, std::string>> commands_for(const CheckReport& report,
                                                              const CheckFailure& failure) {
  const std::string match = fmt::format("{} baseline {} {}", program_name(),
                                        shell_word(report.file.string()), failure.match);
  const std::string state = fmt::format("{} --tick {}", match, failure.tick);
  if (report.status != CheckStatus::failed || !report.definition.has_states()) return {};
  if (!failure.against_baseline) return {{"replay", match + " --now -o now.agr"}};
  if (failure.cause == FailureCause::engine) return {{"was", state}, {"now", state + " --now"}};
  return {{"was", state},
          {"now", state + " --now"},
          {"replays", fmt::format("{0} -o was.agr && {0} --now -o now.agr", match)}};
}

std::string tally_text(const CheckReport& report) {
  std::vector<std::string> parts;
  for (const FailureCause cause :
       {FailureCause::engine, FailureCause::bot, FailureCause::fault, FailureCause::result}) {
    const auto count = std::ranges::count(report.failures, cause, &CheckFailure::cause);
    if (count > 0) parts.push_back(fmt::format("{} {}", name_of(cause), count));
  }
  return fmt::format("{} of {} ({}; {} with another result)", report.failures.size(),
                     counted(std::ssize(report.matches), "match", "matches"),
                     fmt::join(parts, ", "), report.other_results);
}

std::string summary_text(const CheckReport& report) {
  const std::string size =
      fmt::format("{}, {}", counted(std::ssize(report.matches), "match", "matches"),
                  counted(report.ticks, "tick", "ticks"));
  const std::string baseline = baseline_path(report.file).string();
  switch (report.status) {
    case CheckStatus::passed: return fmt::format("unchanged in {}", size);
    case CheckStatus::failed: return "FAILED in " + tally_text(report);
    case CheckStatus::updated: return fmt::format("updated {} in {}", baseline, tally_text(report));
    default: return fmt::format("recorded {} in {}", size, baseline);
  }
}

Json failure_json(const CheckReport& report, const CheckFailure& failure) {
  const std::optional<Difference>& difference = failure.difference;
  Json json{{"file", report.file},
            {"match", failure.match},
            {"seed", report.matches[failure.match].seed},
            {"tick", failure.tick},
            {"field", difference ? Json(difference->field) : Json()},
            {"was", difference ? parse_json(difference->first) : Json()},
            {"now", difference ? parse_json(difference->second) : Json()},
            {"cause", name_of(failure.cause)},
            {"seat", failure.seat ? Json(*failure.seat) : Json()},
            {"bot", failure.seat ? Json(bot_in(report, failure.match, *failure.seat)) : Json()},
            {"detail", cause_text(report, failure)},
            {"commands", Json::object()}};
  for (const auto& [shows, command] : commands_for(report, failure))
    json["commands"][shows] = command;
  return json;
}

// The tick, and the field or else the cause.
std::string failure_headline(const CheckReport& report, const CheckFailure& failure) {
  if (!failure.difference)
    return fmt::format("tick {}: {}", failure.tick, printable(cause_text(report, failure)));
  const auto& [field, was, now] = *failure.difference;
  return fmt::format("tick {}: {}: {}, was {}", failure.tick, field, excerpt(now, 200),
                     excerpt(was, 200));
}

std::string failure_details(const CheckReport& report, const CheckFailure& failure) {
  std::string text = fmt::format("  cause: {}", name_of(failure.cause));
  if (failure.difference) text += fmt::format(" ({})", printable(cause_text(report, failure)));
  for (const auto& [shows, command] : commands_for(report, failure))
    text += fmt::format("\n  {}: {}", shows, printable(command));
  return text + '\n';
}

}  // namespace

std::string lineup_text(const Definition& definition, const Fixture& match) {
  std::vector<std::string_view> names;
  for (const int bot : match.bots) names.push_back(definition.bots[bot].name);
  return printable(fmt::format("{}", fmt::join(names, " v ")));
}

std::string report_text(const CheckReport& report) {
  std::string text =
      printable(fmt::format("{}: {}", report.file.string(), summary_text(report))) + '\n';
  if (!report.replaced.empty())
    text += fmt::format("  The old baseline was no use: {}.\n", printable(report.replaced));
  if (!report.field_change.empty()) {
    text +=
        fmt::format("  The state {}, so only the fields that both sides have were compared.{}\n",
                    report.field_change,
                    report.status == CheckStatus::updated ? "" : " --update records them all.");
  }
  if (report.baseline_has_private_parts)
    text += "  Its baseline holds a bot's arguments, login or query. --update takes them out.\n";
  const std::size_t shown = std::min(report.failures.size(), shown_failures);
  for (const CheckFailure& failure : std::span(report.failures).first(shown)) {
    text += fmt::format("\nmatch {} ({})\n  {}\n{}", failure.match,
                        excerpt(lineup_text(report.definition, report.matches[failure.match])),
                        failure_headline(report, failure), failure_details(report, failure));
  }
  if (shown < report.failures.size())
    text += fmt::format("\n--json lists the other {} too.\n", report.failures.size() - shown);
  return shown > 0 ? text + '\n' : text;
}

Json reports_json(std::span<const CheckReport> reports, std::span<const CheckError> errors) {
  Json files = Json::array();
  Json failures = Json::array();
  Json changes = Json::array();
  std::int64_t matches = 0;
  for (const CheckReport& report : reports) {
    matches += std::ssize(report.matches);
    files.push_back(
        {{"file", report.file},
         {"status", name_of(report.status)},
         {"matches", report.matches.size()},
         {"ticks", report.ticks},
         {"other_results", report.other_results},
         {"field_change", report.field_change.empty() ? Json() : Json(report.field_change)}});
    for (const CheckFailure& failure : report.failures)
      (report.status == CheckStatus::failed ? failures : changes)
          .push_back(failure_json(report, failure));
  }
  for (const auto& [file, error] : errors)
    files.push_back({{"file", file}, {"status", "error"}, {"error", error.what()}});
  return {{"ok", failures.empty() && errors.empty()},
          {"matches", matches},
          {"files", std::move(files)},
          {"failures", std::move(failures)},
          {"changes", std::move(changes)}};
}

std::string junit_text(std::span<const CheckReport> reports, std::span<const CheckError> errors) {
  std::vector<JUnitSuite> suites;
  for (const CheckReport& report : reports) {
    suites.push_back({report.file});
    std::vector<JUnitCase>& cases = suites.back().cases;
    for (const Fixture& match : report.matches)
      cases.push_back(
          {fmt::format("match {}: {}", match.number, lineup_text(report.definition, match))});
    if (report.status != CheckStatus::failed) continue;
    for (const CheckFailure& failure : report.failures) {
      JUnitCase& test = cases[failure.match];
      test = {test.name, JUnitCase::failed, std::string(name_of(failure.cause)),
              failure_headline(report, failure), failure_details(report, failure)};
    }
  }
  for (const auto& [file, error] : errors)
    suites.push_back({file, {{"baseline", JUnitCase::error, "", error.what()}}});
  return junit_text("agon check", suites);
}

}  // namespace agon
