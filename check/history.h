#pragma once

#include "check/baseline.h"
#include "check/changes.h"
#include "check/schema.h"
#include "runtime/match_start.h"

// What is inside a HistoryBlock: the actions of all its matches, then their states, in one zstd
// frame. The states are kept although the actions would give them again, because a check must say
// what a state was after the game has changed.
namespace agon {

class HistoryWriter {
 public:
  explicit HistoryWriter(Simulation& simulation)
      : simulation_(simulation), changes_(*simulation.game().snapshot_type) {}

  // Plays a match again and keeps its states and actions.
  void add(const MatchStart& start, Tape actions);
  [[nodiscard]] std::string packed() const;

  ListLengths longest;  // in the states so far

 private:
  Simulation& simulation_;
  ChangeWriter changes_;
  std::string actions_;
  std::string states_;
};

// Every member throws bad input if the block is damaged.
class History {
 public:
  explicit History(const HistoryBlock& block);
  History(const History&) = delete;

  // Both take the number of a match in the block.
  [[nodiscard]] ChangeReader states(int match) const {
    return ChangeReader(states_[match - first_]);
  }
  // As a Tape for a simulation whose actions have the baseline's fields.
  [[nodiscard]] std::string actions(int match, int ticks, const Simulation& simulation) const;

 private:
  int first_;
  std::string bytes_;
  std::vector<std::string_view> actions_;
  std::vector<std::string_view> states_;
};

}  // namespace agon
