#include <nlohmann/json.hpp>

#include "cli/commands.h"
#include "command/choice_options.h"
#include "os/cores.h"
#include "replay/playback.h"
#include "replay/replay_file.h"
#include "runtime/output.h"
#include "tournament/referees/transcript.h"
#include "tournament/store/replay_source.h"
#include "tournament/store/run_reader.h"
#include "tournament/verify_run.h"

namespace agon {
namespace {

std::optional<Mismatch> verify_file(const Path& path, Games games) {
  const ReplayFile contents = read_replay_file(path, games);
  if (contents.broken_rule) return contents.broken_rule;
  try {
    std::optional<Mismatch> mismatch = verify(*simulate(contents.replay), contents.replay);
    if (!mismatch)
      contents.require_unaltered();
    else if (!contents.checksum_holds)
      mismatch->reason += "; the file was altered or damaged";
    return mismatch;
  } catch (const Error& error) {
    throw error.within(path.string());
  }
}

struct Verify final : Command {
  std::vector<std::string> sources;
  std::optional<int> jobs;
  std::optional<std::string> referee;
  std::int64_t replays = 0;
  std::int64_t failed = 0;
  Json failures = Json::array();

  void declare(Options& options) override {
    options.list("REPLAY...", sources, "F.agr, RUN.db:MATCH, or RUN.db for all its matches");
    options.text("--referee relay:COMMAND", referee, "feed relayed matches to this referee again");
    declare_jobs_option(options, jobs);
  }

  ExitCode run(Games games) override {
    for (const std::string& source : sources) check(source, games);
    if (json)
      print_json({{"verified", replays - failed}, {"failed", failed}, {"failures", failures}});
    else if (failed == 0)
      fmt::print("{} verified.\n", counted(replays, "replay", "replays"));
    else
      fmt::print("{} of {} failed.\n", failed, counted(replays, "replay", "replays"));
    return failed == 0 ? ExitCode::done : ExitCode::check_failed;
  }

  void check(const std::string& source, Games games) {
    const auto [path, is_run, match] = parse_replay_source(source);
    if (is_run) {
      RunReader run(path, games);
      referees::require_verifiable(run.definition(), referee.has_value());
      if (!run.definition().has_states()) return check_relayed(run, match);
    } else if (referees::is_transcript(path)) {
      if (!referee) throw bad_input("{} is a transcript. Name its referee with --referee.", source);
      return count(source,
                   referees::TranscriptVerifier(*referee).verify(referees::read_transcript(path)));
    }
    if (is_run && !match) {
      const RunVerdict verdict = verify_run(path, games, jobs.value_or(default_job_count()));
      replays += verdict.matches;
      failed += verdict.failed;
      for (const MatchMismatch& example : verdict.examples)
        report(fmt::format("{}:{}", source, example.match), example);
      return;
    }
    std::optional<Mismatch> mismatch;
    if (match) {
      const Replay replay = load_replay(source, games);
      mismatch = verify(*simulate(replay), replay);
    } else {
      mismatch = verify_file(path, games);
    }
    count(source, mismatch);
  }

  void check_relayed(RunReader& run, std::optional<std::int64_t> match) {
    const referees::TranscriptVerifier verifier(*referee);
    const auto check_match = [&](const MatchRecord& record) {
      count(fmt::format("{}:{}", run.path().string(), record.number),
            verifier.verify(run.definition(), record));
    };
    match ? check_match(run.match(*match)) : run.for_each(Reading::everything, check_match);
  }

  void count(const std::string& source, const std::optional<Mismatch>& mismatch) {
    ++replays;
    if (!mismatch) return;
    ++failed;
    report(source, *mismatch);
  }

  void report(const std::string& source, const Mismatch& mismatch) {
    failures.push_back({{"replay", source}, {"tick", mismatch.tick}, {"reason", mismatch.reason}});
    if (!json) fmt::print("{}: tick {}: {}.\n", printable(source), mismatch.tick, mismatch.reason);
  }
};

}  // namespace

const CommandEntry replay_verify_command{"replay verify",
                                         "Play replays again and check what they recorded",
                                         "replay verify run.db duel.agr", make_command<Verify>};

}  // namespace agon
