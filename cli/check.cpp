#include <nlohmann/json.hpp>

#include "check/report.h"
#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "command/choice_options.h"
#include "os/files.h"
#include "runtime/output.h"

namespace agon {
namespace {

struct Check final : Command {
  std::vector<Path> files;
  CheckOptions choices;
  std::optional<Path> junit;

  void declare(Options& options) override {
    options.list("F.toml...", files, "tournament files; each has its baseline F.golden beside it");
    options.flag("--update", choices.update, "record the baselines that are missing or differ");
    options.flag("--sync", choices.sync, "also run every tick again, to find hidden state");
    declare_junit_option(options, junit);
    declare_privacy_option(options, choices.show_private);
    declare_jobs_option(options, choices.jobs);
  }

  ExitCode run(Games games) override {
    std::vector<CheckReport> reports;
    std::vector<CheckError> errors;
    ExitCode code = ExitCode::done;
    for (const Path& file : files) {
      try {
        reports.push_back(check_one(file, games));
        if (reports.back().status == CheckStatus::failed)
          code = std::max(code, ExitCode::check_failed);
        if (!json) print_report(reports.back());
      } catch (const Error& error) {
        if (error.code() == ExitCode::interrupted) throw;
        fmt::print(stderr, "agon: {}", printable_lines(error.what()));
        errors.push_back({file, error});
        code = std::max(code, error.code());
      }
    }
    if (junit) write_file(*junit, junit_text(reports, errors), IfExists::replace);
    if (json && !reports.empty()) print_json(reports_json(reports, errors));
    return code;
  }

  [[nodiscard]] CheckReport check_one(const Path& file, Games games) const {
    ProgressBar bar;
    CheckOptions options = choices;
    options.on_progress = [&](std::int64_t played, std::int64_t matches) {
      bar.update({played, matches});
    };
    return check_tournament(file, games, options);
  }

  void print_report(const CheckReport& report) const {
    fmt::print("{}", report_text(report));
    if (report.status == CheckStatus::failed && choices.update)
      fmt::print("Nothing was recorded: a baseline holds no fault, and no unrepeatable match.\n");
    std::fflush(stdout);
  }
};

}  // namespace

const CommandEntry check_command{"check", "Compare tournaments with their baselines",
                                 "check duel.toml --update", make_command<Check>};

}  // namespace agon
