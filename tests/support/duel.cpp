#include "tests/support/duel.h"

#include "runtime/table.h"

namespace agon {

DuelShares duel(const Game& game, const std::string& first, const std::string& second, int seeds,
                const std::vector<std::string>& settings) {
  std::array tables{Table(game, {first, second}, settings), Table(game, {second, first}, settings)};
  int won = 0;
  int drawn = 0;
  for (int index = 0; index < seeds; ++index) {
    for (const int seat : {0, 1}) {
      const Placings& placings = tables[seat].play(match_seed(1, index)).placings;
      won += placings[seat].rank < placings[1 - seat].rank ? 1 : 0;
      drawn += placings[seat].rank == placings[1 - seat].rank ? 1 : 0;
    }
  }
  return {won / (2.0 * seeds), drawn / (2.0 * seeds)};
}

}  // namespace agon
