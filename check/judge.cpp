#include "check/judge.h"

#include "check/digest.h"
#include "replay/packing.h"
#include "runtime/text.h"

namespace agon {
namespace {

std::optional<CheckFailure> fault_in(const MatchRecord& record) {
  const auto failure = [](int tick, int seat, std::string detail) {
    return CheckFailure{.tick = tick,
                        .cause = Cause::fault,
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

}  // namespace

void unpack_tape(const MatchRecord& record, const Simulation& simulation, std::string& actions) {
  const std::size_t tick_bytes = simulation.seats() * simulation.game().action_type->size;
  unpack_actions(record.packed_actions, record.ticks * tick_bytes, actions);
}

Judge::Judge(Simulation& simulation, const HistoryBlock& block, const Baseline* baseline, bool sync)
    : simulation_(simulation), block_(block), baseline_(baseline) {
  if (sync) sync_.emplace(simulation);
}

Judgement Judge::judge(const MatchRecord& record) {
  if (auto fault = fault_in(record)) return {.failure = std::move(fault)};
  unpack_tape(record, simulation_, actions_);
  if (auto failure = sync_ ? sync_->run(record.seed, actions_) : std::nullopt)
    return {.failure = std::move(failure)};
  const std::uint64_t digest = digest_of(simulation_, record.seed, actions_, record.placings);
  if (simulation_.hash() != record.hash) {
    return {.failure = CheckFailure{
                .tick = record.ticks,
                .detail = "played again, the same actions end in another state; --sync says where",
                .against_baseline = false}};
  }
  if (baseline_ == nullptr || baseline_->matches[record.number].digest == digest) return {digest};
  return {digest, explain(record)};
}

CheckFailure Judge::explain(const MatchRecord& record) {
  if (!history_) history_.emplace(block_);
  if (!comparer_) comparer_.emplace(simulation_);
  return comparer_->compare(record, actions_, baseline_->matches[record.number], *history_)
      .value_or(CheckFailure{.detail = "the states are the same, but their hashes are not"});
}

}  // namespace agon
