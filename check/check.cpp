#include "check/check.h"

#include <nlohmann/json.hpp>

#include <atomic>
#include <future>

#include "check/judge.h"
#include "check/terms.h"
#include "os/cores.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "tournament/workers/pool.h"

namespace agon {
namespace {

// Enough to compress well, and few enough to share the blocks among cores.
constexpr std::int64_t block_ticks = 20'000;

using Records = std::vector<MatchRecord>;

void stop_if_interrupted() {
  if (interrupted()) throw Error(ExitCode::interrupted, "interrupted.");
}

Records play_all(const Definition& definition, const CheckOptions& options) {
  struct Keeper final : MatchListener {
    Records records;
    std::int64_t played = 0;
    const CheckOptions* options = nullptr;

    bool on_match(const MatchRecord& record) override {
      records[record.number] = record;
      ++played;
      return true;
    }
    void on_pulse() override {
      if (options->on_progress) options->on_progress(played, std::ssize(records));
    }
  } keeper;
  const Schedule schedule(definition);
  keeper.records.resize(schedule.matches());
  keeper.options = &options;
  const auto fixture_at = [&](std::int64_t number) { return schedule[number]; };
  play_matches({definition, schedule.matches(), fixture_at, std::nullopt, options.jobs}, keeper);
  stop_if_interrupted();
  return std::move(keeper.records);
}

std::vector<HistoryBlock> empty_blocks_for(const Records& records) {
  std::vector<HistoryBlock> blocks;
  std::int64_t ticks = block_ticks;
  for (const MatchRecord& record : records) {
    if (ticks >= block_ticks) {
      blocks.push_back({static_cast<int>(record.number)});
      ticks = 0;
    }
    ++blocks.back().count;
    ticks += record.ticks + 1;
  }
  return blocks;
}

// Calls `work(simulation, block)` for each block, on several threads with a simulation each.
void share_out(std::vector<HistoryBlock>& blocks, const Definition& definition,
               std::optional<int> jobs, auto work) {
  std::atomic<std::size_t> next = 0;
  const auto take_blocks = [&] {
    const std::unique_ptr<Simulation> simulation = definition.simulate();
    for (std::size_t index = next++; index < blocks.size(); index = next++) {
      stop_if_interrupted();
      work(*simulation, blocks[index]);
    }
  };
  std::vector<std::future<void>> threads(
      std::min<std::size_t>(jobs.value_or(std::ssize(available_cores())), blocks.size()));
  for (std::future<void>& thread : threads) thread = std::async(std::launch::async, take_blocks);
  for (std::future<void>& thread : threads) thread.get();
}

std::vector<Judgement> judge_all(const Definition& definition, const Records& records,
                                 std::optional<Baseline>& baseline, const CheckOptions& options) {
  std::vector<Judgement> judgements(records.size());
  std::vector<HistoryBlock> empty_blocks = empty_blocks_for(records);
  share_out(baseline ? baseline->blocks : empty_blocks, definition, options.jobs,
            [&](Simulation& simulation, const HistoryBlock& block) {
              Judge judge(simulation, block, baseline ? &*baseline : nullptr, options.sync);
              for (int match = block.first; match < block.first + block.count; ++match)
                judgements[match] = judge.judge(records[match]);
            });
  return judgements;
}

Baseline record_baseline(const Definition& definition, const Records& records,
                         const std::vector<Judgement>& judgements, std::optional<int> jobs) {
  const Game& game = *definition.game;
  Baseline baseline{.terms = terms_of(definition),
                    .state_type = std::make_shared<StoredType>(schema_of(*game.snapshot_type)),
                    .action_type = std::make_shared<StoredType>(schema_of(*game.action_type)),
                    .blocks = empty_blocks_for(records)};
  for (const MatchRecord& record : records)
    baseline.matches.push_back({record.ticks, judgements[record.number].digest, record.placings});
  share_out(baseline.blocks, definition, jobs, [&](Simulation& simulation, HistoryBlock& block) {
    HistoryWriter writer(simulation);
    std::string actions;
    for (const MatchRecord& record : std::span(records).subspan(block.first, block.count)) {
      unpack_tape(record, simulation, actions);
      writer.add(record.seed, actions);
    }
    block.packed = writer.packed();
  });
  return baseline;
}

}  // namespace

CheckReport check_tournament(const Path& file, Games games, CheckOptions options) {
  const Checkable tournament = read_checkable(file, games);
  if (!options.jobs) options.jobs = tournament.jobs;
  CheckReport report{.file = file, .definition = tournament.definition};
  const Definition& definition = report.definition;
  std::optional<Baseline> baseline;
  // Called while handling an error. An update replaces a baseline that it cannot compare with.
  const auto do_without_baseline = [&](const Error& error) {
    if (!options.update || error.code() != ExitCode::bad_input) throw;
    baseline.reset();
    const std::string_view why = error.what();
    // What follows the first sentence is advice to update.
    if (exists(baseline_path(file))) report.replaced = why.substr(0, why.rfind(". "));
  };
  try {
    baseline = comparable_baseline(file, definition);
  } catch (const Error& error) {
    do_without_baseline(error);
  }

  try_out_bots(definition);
  const InterruptGuard guard;
  const Records records = play_all(definition, options);
  std::vector<Judgement> judgements;
  try {
    judgements = judge_all(definition, records, baseline, options);
  } catch (const Error& error) {
    if (!options.update) throw error.within(baseline_path(file).string());
    do_without_baseline(error);
    judgements = judge_all(definition, records, baseline, options);
  }

  report.matches.assign(records.begin(), records.end());
  for (const MatchRecord& record : records) {
    report.ticks += record.ticks;
    if (baseline && baseline->matches[record.number].placings != record.placings)
      ++report.other_results;
    if (const auto& failure = judgements[record.number].failure) {
      report.failures.push_back(*failure);
      report.failures.back().match = static_cast<int>(record.number);
    }
  }

  if (baseline && report.failures.empty()) return report;
  report.status = CheckStatus::failed;
  if (!options.update || !std::ranges::all_of(report.failures, &CheckFailure::against_baseline))
    return report;
  write_file(baseline_path(file),
             baseline_bytes(record_baseline(definition, records, judgements, options.jobs)),
             IfExists::replace);
  report.status = baseline ? CheckStatus::updated : CheckStatus::recorded;
  return report;
}

}  // namespace agon
