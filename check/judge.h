#pragma once

#include "check/compare.h"
#include "check/sync.h"

namespace agon {

// Overwrites `actions` with those of the record.
void unpack_tape(const MatchRecord& record, const Simulation& simulation, std::string& actions);

struct Judgement {
  std::uint64_t digest = 0;
  std::optional<CheckFailure> failure;
};

// Judges the matches of one block: whether each is sound, and the same as in any baseline.
class Judge {
 public:
  Judge(Simulation& simulation, const HistoryBlock& block, const Baseline* baseline, bool sync);

  Judgement judge(const MatchRecord& record);

 private:
  CheckFailure explain(const MatchRecord& record);

  Simulation& simulation_;
  const HistoryBlock& block_;
  const Baseline* baseline_;
  std::string actions_;
  std::optional<SyncTest> sync_;
  // These two are made for the first match that differs.
  std::optional<History> history_;
  std::optional<Comparer> comparer_;
};

}  // namespace agon
