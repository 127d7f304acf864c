#include "tournament/verify_run.h"

#include <future>

#include "runtime/error.h"
#include "tournament/store/run_reader.h"

namespace agon {
namespace {

RunVerdict verify_part(const Path& path, Games games, int part, int parts) {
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
  const std::int64_t end =
      part + 1 == parts ? match_limit : schedule.matches() * (part + 1) / parts;
  run.rewind(Reading::everything, schedule.matches() * part / parts);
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
  std::vector<std::future<RunVerdict>> parts;
  for (int part = 0; part < jobs; ++part)
    parts.push_back(std::async(std::launch::async, verify_part, path, games, part, jobs));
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
