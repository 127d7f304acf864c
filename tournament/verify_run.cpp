#include "tournament/verify_run.h"

#include <future>

#include "runtime/error.h"
#include "tournament/store/run_reader.h"

namespace agon {
namespace {

// The matches from `first` up to `end`.
RunVerdict verify_part(const Path& path, Games games, std::int64_t first, std::int64_t end) {
  RunReader run(path, games);
  const Schedule schedule(run.definition());
  const std::unique_ptr<Simulation> simulation = run.definition().simulate();
  Replay replay;
  const auto check = [&](const MatchRecord& record) -> std::optional<Mismatch> {
    const Fixture fixture = schedule[record.number];
    if (record.number >= schedule.matches() || fixture.seed != record.seed ||
        fixture.bots != record.bots) {
      return Mismatch{0, "the seed and bots are not those of the schedule"};
    }
    try {
      unpack_replay(run.definition(), record, replay);
    } catch (const Error& error) {
      throw error.within(fmt::format("{}:{}", path.string(), record.number));
    }
    return verify(*simulation, replay);
  };

  RunVerdict verdict;
  run.rewind(Reading::everything, first);
  for (const MatchRecord* record = run.next(); record != nullptr && record->number < end;
       record = run.next()) {
    ++verdict.matches;
    const std::optional<Mismatch> mismatch = check(*record);
    if (mismatch) ++verdict.failed;
    if (mismatch && verdict.examples.size() < RunVerdict::example_limit)
      verdict.examples.push_back({*mismatch, record->number});
  }
  return verdict;
}

}  // namespace

RunVerdict verify_run(const Path& path, Games games, int jobs) {
  // An unfinished run or a decided test holds only the start of its schedule.
  const std::int64_t stored = RunReader(path, games).last_match().value_or(0) + 1;
  std::vector<std::future<RunVerdict>> parts;
  for (int part = 0; part < jobs; ++part) {
    const std::int64_t end = part + 1 == jobs ? match_limit : stored * (part + 1) / jobs;
    parts.push_back(
        std::async(std::launch::async, verify_part, path, games, stored * part / jobs, end));
  }
  RunVerdict whole;
  for (auto& pending : parts) {
    const RunVerdict part = pending.get();
    whole.matches += part.matches;
    whole.failed += part.failed;
    whole.examples.insert(whole.examples.end(), part.examples.begin(), part.examples.end());
  }
  whole.examples.resize(std::min(whole.examples.size(), RunVerdict::example_limit));
  return whole;
}

}  // namespace agon
