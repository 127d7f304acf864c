#include "check/check.h"

#include <nlohmann/json.hpp>

#include <atomic>
#include <future>
#include <mutex>

#include "check/compare.h"
#include "check/digest.h"
#include "check/sync.h"
#include "check/terms.h"
#include "os/cores.h"
#include "os/files.h"
#include "os/interrupt.h"
#include "runtime/checksum.h"
#include "runtime/no_state.h"
#include "runtime/text.h"
#include "tournament/held_files.h"
#include "tournament/openings.h"
#include "tournament/referees/account.h"
#include "tournament/sharing.h"
#include "tournament/workers/pool.h"

namespace agon {
namespace {

// Enough to compress well, and few enough to share the blocks among cores.
constexpr std::int64_t block_ticks = 20'000;

using Records = std::vector<MatchRecord>;

Records play_all(const Definition& definition, HeldFiles& files, const CheckOptions& options) {
  struct Collector final : MatchListener {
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
  } collector;
  const Schedule schedule(definition);
  collector.records.resize(schedule.matches());
  collector.options = &options;
  const auto fixture_at = [&](std::int64_t number) { return schedule[number]; };
  play_matches({definition, schedule.matches(), fixture_at, std::nullopt, options.jobs, {}, &files},
               collector);
  stop_if_interrupted();
  const Redactor redactor = redactor_for(definition, options.show_private);
  for (MatchRecord& record : collector.records) redactor.clean(record);
  return std::move(collector.records);
}

std::optional<CheckFailure> fault_in(const MatchRecord& record) {
  const auto failure = [](int tick, int seat, std::string detail) {
    return CheckFailure{.tick = tick,
                        .cause = FailureCause::fault,
                        .seat = seat,
                        .detail = std::move(detail),
                        .against_baseline = false};
  };
  if (!record.forfeits.empty()) {
    const auto& [tick, seat, fault] = record.forfeits.front();
    return failure(tick, seat,
                   fmt::format("forfeited ({}): {}", name_of(fault.kind), fault.detail));
  }
  for (const SeatNotes& notes : record.notes) {
    if (notes.missed_moves == 0) continue;
    return failure(record.ticks, notes.seat,
                   fmt::format("had missed {}", counted(notes.missed_moves, "move", "moves")));
  }
  return std::nullopt;
}

struct MatchFinding {
  std::uint64_t digest = 0;
  std::optional<CheckFailure> failure;
};

// For a game without states, whose baseline holds only ranks and scores.
MatchFinding check_result(const MatchRecord& record, const Baseline* baseline) {
  if (auto fault = fault_in(record)) return {.failure = std::move(fault)};
  const referees::Account account = referees::parse_account(record.account, record.bots.size());
  if (account.repeatable == false) {
    return {.failure =
                CheckFailure{.detail = "played again on the same seed, it came out differently",
                             .against_baseline = false}};
  }
  MatchFinding finding;
  for (int seat = 0; seat < record.bots.size(); ++seat)
    finding.digest =
        checksum(score_text(record, seat), finding.digest + record.placings[seat].rank);
  if (baseline == nullptr || baseline->matches[record.number].digest == finding.digest)
    return finding;
  const auto listed = [](const Placings& placings) {
    Json list = Json::array();
    for (const auto& [rank, score] : placings) list.push_back({{"rank", rank}, {"score", score}});
    return json_text(list);
  };
  const Placings& was = baseline->matches[record.number].placings;
  finding.failure = {.tick = record.ticks,
                     .cause = FailureCause::result,
                     .detail = was == record.placings ? "a fraction of a score has changed"
                                                      : "a bot or the referee has changed"};
  if (was != record.placings)
    finding.failure->difference = Difference{"results", listed(was), listed(record.placings)};
  return finding;
}

// Checks the matches of one block. A match must have no fault and must play the same way again from
// its actions; then its digest is compared with the baseline's, if there is one. Only where the two
// differ is the block unpacked, to find the first tick and field that changed.
class BlockChecker {
 public:
  BlockChecker(const Definition& definition, Simulation& simulation, const HistoryBlock& block,
               const Baseline* baseline, bool sync)
      : definition_(definition), simulation_(simulation), block_(block), baseline_(baseline) {
    if (sync) sync_.emplace(simulation);
  }

  MatchFinding check(const MatchRecord& record) {
    if (auto fault = fault_in(record)) return {.failure = std::move(fault)};
    const MatchStart start = unpack_start(definition_, record, actions_);
    if (auto failure = sync_ ? sync_->run(start, actions_) : std::nullopt)
      return {.failure = std::move(failure)};
    const std::uint64_t digest = digest_of(simulation_, start, actions_, record.placings);
    if (simulation_.hash() != record.hash) {
      return {
          .failure = CheckFailure{
              .tick = record.ticks,
              .detail = "played again, the same actions end in another state; --sync says where",
              .against_baseline = false}};
    }
    if (baseline_ == nullptr || baseline_->matches[record.number].digest == digest) return {digest};
    return {digest, explain(record, start)};
  }

 private:
  // Nothing, if all that differs is fields that only one side has.
  std::optional<CheckFailure> explain(const MatchRecord& record, const MatchStart& start) {
    if (!history_) history_.emplace(block_);
    if (!comparer_) comparer_.emplace(simulation_, *baseline_);
    auto failure =
        comparer_->compare(record, start, actions_, baseline_->matches[record.number], *history_);
    if (failure || !comparer_->same_fields()) return failure;
    return CheckFailure{.detail = "the states are the same, but their hashes are not"};
  }

  const Definition& definition_;
  Simulation& simulation_;
  const HistoryBlock& block_;
  const Baseline* baseline_;
  std::string actions_;
  std::optional<SyncTest> sync_;
  // These two are made for the first match that differs.
  std::optional<History> history_;
  std::optional<Comparer> comparer_;
};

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
      std::min<std::size_t>(jobs.value_or(default_job_count()), blocks.size()));
  for (std::future<void>& thread : threads) thread = std::async(std::launch::async, take_blocks);
  for (std::future<void>& thread : threads) thread.get();
}

std::vector<MatchFinding> check_all(const Definition& definition, const Records& records,
                                    std::optional<Baseline>& baseline,
                                    const CheckOptions& options) {
  std::vector<MatchFinding> findings(records.size());
  if (!definition.has_states()) {
    for (const MatchRecord& record : records)
      findings[record.number] = check_result(record, baseline ? &*baseline : nullptr);
    return findings;
  }
  std::vector<HistoryBlock> empty_blocks = empty_blocks_for(records);
  share_out(baseline ? baseline->blocks : empty_blocks, definition, options.jobs,
            [&](Simulation& simulation, const HistoryBlock& block) {
              BlockChecker checker(definition, simulation, block, baseline ? &*baseline : nullptr,
                                   options.sync);
              for (int match = block.first; match < block.first + block.count; ++match)
                findings[match] = checker.check(records[match]);
            });
  return findings;
}

Baseline record_baseline(const Definition& definition, const Records& records,
                         const std::vector<MatchFinding>& findings, std::optional<int> jobs) {
  const Game& game = *definition.game;
  Baseline baseline{.terms = terms_of(definition),
                    .action_type = std::make_shared<StoredType>(schema_of(*game.action_type)),
                    .blocks = empty_blocks_for(records)};
  for (const MatchRecord& record : records)
    baseline.matches.push_back({record.ticks, findings[record.number].digest, record.placings});
  if (!definition.has_states()) {
    baseline.state_type = std::make_shared<StoredType>(schema_of(*game.snapshot_type));
    return baseline;
  }
  ListLengths longest;
  std::mutex longest_mutex;
  share_out(baseline.blocks, definition, jobs, [&](Simulation& simulation, HistoryBlock& block) {
    HistoryWriter writer(simulation);
    std::string actions;
    for (const MatchRecord& record : std::span(records).subspan(block.first, block.count)) {
      const MatchStart start = unpack_start(definition, record, actions);
      writer.add(start, actions);
    }
    block.packed = writer.packed();
    const std::lock_guard lock(longest_mutex);
    for (const auto& [type, length] : writer.longest)
      longest[type] = std::max(longest[type], length);
  });
  baseline.state_type = std::make_shared<StoredType>(schema_of(*game.snapshot_type, longest));
  return baseline;
}

}  // namespace

CheckReport check_tournament(const Path& file, Games games, CheckOptions options) {
  const TournamentToCheck tournament = read_tournament_to_check(file, games);
  if (!options.jobs) options.jobs = tournament.jobs;
  CheckReport report{.file = file, .definition = tournament.definition};
  const Definition& definition = report.definition;
  if (options.sync && !definition.has_states()) throw needs_state();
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

  HeldFiles files;
  hold_bots(report.definition, files);
  try_out_bots(definition, &files);
  const InterruptGuard guard;
  const Records records = play_all(definition, files, options);
  std::vector<MatchFinding> findings;
  try {
    findings = check_all(definition, records, baseline, options);
  } catch (const Error& error) {
    if (!options.update) throw error.within(baseline_path(file).string());
    do_without_baseline(error);
    findings = check_all(definition, records, baseline, options);
  }

  report.matches.assign(records.begin(), records.end());
  for (const MatchRecord& record : records) {
    report.ticks += record.ticks;
    if (baseline && baseline->matches[record.number].placings != record.placings)
      ++report.other_results;
    if (const auto& failure = findings[record.number].failure) {
      report.failures.push_back(*failure);
      report.failures.back().match = static_cast<int>(record.number);
    }
  }

  // A changed engine often changes the bots' choices too, so it is the likelier cause.
  std::ranges::stable_partition(report.failures, [](const CheckFailure& failure) {
    return failure.cause != FailureCause::bot;
  });
  if (baseline)
    report.field_change =
        first_change(baseline->state_type->type(), *definition.game->snapshot_type).value_or("");

  if (baseline && report.failures.empty() && (report.field_change.empty() || !options.update)) {
    report.baseline_has_private_parts = baseline->had_private_parts && !options.update;
    if (!baseline->had_private_parts || !options.update) return report;
    report.replaced = "it held a bot's arguments, login or query";
    baseline.reset();
  }
  report.status = CheckStatus::failed;
  if (!options.update || !std::ranges::all_of(report.failures, &CheckFailure::against_baseline))
    return report;
  write_file(baseline_path(file),
             baseline_bytes(record_baseline(definition, records, findings, options.jobs)),
             IfExists::replace);
  report.status = baseline ? CheckStatus::updated : CheckStatus::recorded;
  return report;
}

}  // namespace agon
