#include "games/snake/bots/food.h"

namespace agon::snake {
namespace {

struct Prize {
  Spot spot = 0;
  int worth = 0;
  int steps = 1;

  [[nodiscard]] bool beats(const Prize& other) const {
    return std::int64_t{worth} * other.steps > std::int64_t{other.worth} * steps;
  }
};

}  // namespace

Maybe<Spot> best_food(Search& search, const Board& board, const Torus& torus, Spot head,
                      const Appetite& appetite) {
  // The fruit that could still be the best, each with the fewest steps that it could take.
  FixedVector<Prize, max_fruits> hopes;
  for (int index = 0; index < board.fruit.size(); ++index) {
    const Cell cell = board.fruit[index].cell;
    hopes.push_back({spot_of(cell), appetite.fruit[index], torus.distance(cell_of(head), cell)});
  }
  Prize best;
  for (; !search.front().empty(); search.spread()) {
    const int steps = search.steps();
    for (const Spot spot : search.front()) {
      if (is_empty(board[spot])) continue;
      Prize found{spot, is_remains(board[spot]) ? appetite.remains : 0, steps};
      for (const Prize& hope : hopes) found.worth = hope.spot == spot ? hope.worth : found.worth;
      if (found.beats(best)) best = found;
    }
    for (Prize& hope : hopes) hope.steps = std::max(hope.steps, steps + 1);
    hopes.erase_if([&](const Prize& hope) { return !hope.beats(best); });
    if (hopes.empty() && !Prize{0, appetite.remains, steps + 1}.beats(best)) break;
  }
  return best.worth > 0 ? best.spot : Maybe<Spot>();
}

}  // namespace agon::snake
