#include "tournament/store/merge.h"

#include <fmt/ranges.h>

#include "os/files.h"
#include "os/interrupt.h"
#include "os/program.h"
#include "runtime/error.h"
#include "runtime/text.h"
#include "tournament/held_files.h"
#include "tournament/same_play.h"
#include "tournament/store/run_reader.h"
#include "tournament/store/run_writer.h"

namespace agon {
namespace {

constexpr std::int64_t matches_per_commit = 100'000;

std::vector<RunReader*> in_shard_order(std::vector<RunReader>& runs) {
  const RunReader& first = runs.front();
  const int count = first.definition().shard.count;
  std::vector<RunReader*> ordered(count);
  for (RunReader& run : runs) {
    if (!run.definition().additions.empty()) {
      throw bad_input("{} is no shard, but a whole run that bots were added to. Leave it out.",
                      run.path().string());
    }
    if (const auto what = first_disagreement(first.definition(), run.definition())) {
      throw bad_input("{} and {} are not of one run: they differ in {}. Merge shards of one run.",
                      run.path().string(), first.path().string(), *what);
    }
    const int index = run.definition().shard.index;
    if (ordered[index] != nullptr) {
      throw bad_input("shard {}/{} is repeated, in {} and {}. Leave one out.", index, count,
                      ordered[index]->path().string(), run.path().string());
    }
    ordered[index] = &run;
  }
  std::vector<std::string> missing;
  for (int index = 0; index < count; ++index) {
    if (ordered[index] == nullptr) missing.push_back(fmt::format("{}/{}", index, count));
  }
  if (missing.empty()) return ordered;
  throw bad_input("missing {}: {}. Play each with --shard and name its file too.",
                  missing.size() == 1 ? "shard" : "shards", fmt::join(missing, ", "));
}

Definition joined_definition(const std::vector<RunReader*>& shards) {
  Definition whole = shards.front()->definition();
  whole.shard = {};
  for (const RunReader* shard : shards) {
    // A shard that has a record of files is of the later release, and its names stand.
    if (!whole.file_versions[0] && shard->definition().file_versions[0]) {
      for (std::size_t index = 0; index < whole.bots.size(); ++index)
        whole.bots[index].name = shard->definition().bots[index].name;
    }
    if (const auto what = join_file_versions(whole, shard->definition())) {
      throw bad_input(
          "{} is not of one run with the shards before it: they differ in {}. Play it again with "
          "the same files.",
          shard->path().string(), *what);
    }
  }
  for (const RunReader* shard : shards) {
    std::optional<std::string> what = file_lacking_in(shard->definition(), whole);
    // The whole leaves out what later shards read outside their bots' folders.
    if (!what) what = file_lacking_in(shards.front()->definition(), shard->definition());
    if (!what) continue;
    throw bad_input(
        "the shards are not of one run: one read {}, and another did not have it. Play them again "
        "with the same files.",
        *what);
  }
  return whole;
}

}  // namespace

void merge_shards(std::span<const Path> shards, const Path& out, Games games) {
  const DraftFile draft(out);
  std::vector<RunReader> runs;
  for (const Path& path : shards) runs.emplace_back(path, games);
  const std::vector<RunReader*> ordered = in_shard_order(runs);
  const Definition whole = joined_definition(ordered);
  for (RunReader& run : runs) {
    require_same_play(run, run.definition());
    run.work_out_causes();
    run.rewind(Reading::everything);
  }

  create_run(draft.path(), whole);
  RunWriter writer(draft.path());
  writer.name_causes(*whole.game);
  const std::int64_t matches = Schedule(whole).matches();
  for (std::int64_t number = 0; number < matches; ++number) {
    RunReader& run = *ordered[number % ordered.size()];
    const MatchRecord* record = run.next();
    if (record == nullptr || record->number != number) {
      throw bad_input(
          "shard {}/{} is unfinished: match {} is missing. Finish it with: {} resume {}",
          run.definition().shard.index, ordered.size(), number, program_name(),
          shell_word(run.path().string()));
    }
    if (interrupted()) throw Error(ExitCode::interrupted, "interrupted; nothing was written.");
    writer.add(*record);
    if ((number + 1) % matches_per_commit == 0) writer.commit();
  }
  writer.finish();
  publish_run(draft, out);
}

}  // namespace agon
