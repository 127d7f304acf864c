#pragma once

#include <string>
#include <vector>

#include "runtime/table.h"
#include "tests/support/duel.h"

namespace agon::burger {

// How the first of `bots` does on each seed.
inline std::vector<Outcome> runs(const Game& game, const std::vector<std::string>& bots, int seeds,
                                 const std::vector<std::string>& settings = {}) {
  Table table(game, bots, settings);
  std::vector<Outcome> outcomes;
  for (int index = 0; index < seeds; ++index) {
    table.play(match_seed(1, index));
    outcomes.push_back(table.simulation().outcome(0));
  }
  return outcomes;
}

// Compares two bots' runs seed by seed.
inline DuelShares paired(const std::vector<Outcome>& first, const std::vector<Outcome>& second) {
  int won = 0;
  int drawn = 0;
  for (std::size_t index = 0; index < first.size(); ++index) {
    won += first[index].merit > second[index].merit ? 1 : 0;
    drawn += first[index].merit == second[index].merit ? 1 : 0;
  }
  const auto seeds = static_cast<double>(first.size());
  return {won / seeds, drawn / seeds};
}

}  // namespace agon::burger
