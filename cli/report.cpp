#include "report/report.h"

#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "cli/standings_text.h"
#include "cli/tuning_output.h"
#include "cli/verdict_output.h"
#include "command/choice_options.h"
#include "os/files.h"
#include "runtime/output.h"
#include "tournament/sharing.h"

namespace agon {
namespace {

constexpr int replay_mb_limit = 200;
constexpr std::size_t chosen_limit = 50;

ReportRemarks remarks_on(const Definition& definition, const Standings& standings) {
  const StandingsText text(definition, standings);
  ReportRemarks remarks{text.cautions(), text.neighbours()};
  if (const std::optional<Verdict>& verdict = standings.verdict) {
    remarks.verdict = verdict_sentence(*verdict, definition.bots[0].name, definition.bots[1].name);
    remarks.hypotheses = hypotheses_line(verdict->plan);
    remarks.evidence = evidence_line(*verdict);
  }
  for (const Standing& row : standings.rows)
    remarks.rows.push_back({text.lead_on_next(row), text.stronger_than(row)});
  return remarks;
}

struct WriteReport final : Command {
  Path path;
  Path output;
  ReportPlan plan;

  void declare(Options& options) override {
    options.text("RUN.db", path, "the run");
    options.text("-o,--out F.html", output, "a new file for the page");
    options.add("--match N...", "record this match too", [this](const std::string& number) {
      plan.matches.push_back(parse_integer("--match", number, 0, match_limit));
    });
    options.add("--review N...", "the same, with its blunders marked as `review` finds them",
                [this](const std::string& number) {
                  plan.reviewed.push_back(parse_integer("--review", number, 0, match_limit));
                  plan.matches.push_back(plan.reviewed.back());
                });
    options.number("--replay-mb N", plan.replay_mb, 0, replay_mb_limit,
                   fmt::format("megabytes for recorded matches ({})", plan.replay_mb));
    options.flag("--no-logs", plan.no_logs, "leave out the bots' logs and the details of faults");
    declare_privacy_option(options, plan.show_private);
  }

  ExitCode run(Games games) override {
    if (output.empty()) throw bad_input("no file to write is named. Add -o F.html.");
    if (plan.matches.size() > chosen_limit)
      throw bad_input("--match can be given {} times at most. Choose fewer.", chosen_limit);
    choose("file ending", output.extension().string(), name_list(".html", ".htm"));
    require_new_file(output);
    RunReader reader(path, games);
    if (reader.definition().tuning) return write_tuning_report(reader);
    const Standings standings = compute_standings(reader);
    const Report report =
        make_report(reader, standings, remarks_on(reader.definition(), standings), plan);
    write_file(output, report.html);
    fmt::print(stderr, "{}", report.warning);
    if (json) {
      print_json({{"file", output},
                  {"bytes", report.html.size()},
                  {"matches", standings.matches},
                  {"recorded", report.recorded},
                  {"left_out", report.left_out}});
      return ExitCode::done;
    }
    fmt::print("{}: {}, {} of them recorded, {}\n", printable(output.string()),
               counted(standings.matches, "match", "matches"), fmt::group_digits(report.recorded),
               counted(std::ssize(report.html), "byte", "bytes"));
    if (report.left_out > 0) {
      fmt::print("There was no room for {} more. A larger --replay-mb makes some.\n",
                 fmt::group_digits(report.left_out));
    }
    return ExitCode::done;
  }

  ExitCode write_tuning_report(RunReader& reader) const {
    if (!plan.matches.empty())
      throw bad_input("the report of a tuning run records no matches. Leave --match out.");
    const Definition& definition = reader.definition();
    const std::string html = tuning_html(
        definition,
        tuning_page_of(reader, redactor_for(definition, plan.show_private), !plan.no_logs));
    write_file(output, html);
    print_either({{"file", output}, {"bytes", html.size()}},
                 fmt::format("{}: {}\n", printable(output.string()),
                             counted(std::ssize(html), "byte", "bytes")));
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry report_command{"report", "Write a run as one web page, to read and to share",
                                  "report run.db -o report.html", make_command<WriteReport>};

}  // namespace agon
