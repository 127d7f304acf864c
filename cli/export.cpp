#include "tournament/export.h"

#include "cli/commands.h"
#include "command/choice_options.h"
#include "runtime/output.h"
#include "tournament/sharing.h"
#include "tournament/store/run_reader.h"

namespace agon {
namespace {

struct Export final : Command {
  Path path;
  std::string format = "jsonl";
  bool show_private = false;

  void declare(Options& options) override {
    options.text("RUN.db", path, "the run");
    options.text("--format jsonl|csv", format, "a line a match, or a row a seat (jsonl)");
    declare_privacy_option(options, show_private);
  }

  ExitCode run(Games games) override {
    const bool csv = choose("format", format, name_list("jsonl", "csv")) == 1;
    if (csv && json) throw bad_input("--json and --format csv conflict. Leave one out.");
    RunReader run(path, games);
    run.work_out_causes();
    ResultWriter writer(run.definition());
    writer.withhold(redactor_for(run.definition(), show_private),
                    !show_private && seed_is_secret(run));
    LineOutput lines(json);
    if (csv) lines.next().append(ResultWriter::csv_header);
    run.for_each(Reading::results, [&](const MatchRecord& record) {
      if (csv)
        writer.append_csv_rows(lines.next(), record);
      else
        writer.append_json_line(lines.next(), record, ResultWriter::Numbered::yes);
    });
    lines.finish();
    return ExitCode::done;
  }
};

}  // namespace

const CommandEntry export_command{"export", "Print every result of a run",
                                  "export run.db --format csv", make_command<Export>};

}  // namespace agon
