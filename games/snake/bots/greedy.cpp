#include "games/snake/bots/modules.h"
#include "games/snake/bots/moves.h"

namespace agon::snake {
namespace {

class Greedy {
 public:
  explicit Greedy(const Seat<Snake>& seat)
      : torus_(seat.config.torus), seat_(seat.index), stream_(seat.seed) {}

  Action play(const Board& board) {
    const Spot head = board.snakes[seat_].head;
    const std::uint64_t tie_breaks = stream_.next();
    return best_of(open_moves(board, torus_, head), [&](Direction direction) {
      const Cell target = cell_of(torus_.next(head, direction));
      int nearest = max_cells;
      for (const Fruit& fruit : board.fruit) {
        nearest = std::min(nearest, torus_.distance(target, fruit.cell));
      }
      return static_cast<std::uint8_t>(tie_breaks >> 8 * index_of(direction)) - 256 * nearest;
    });
  }

 private:
  const Torus& torus_;
  int seat_;
  Stream stream_;
};

}  // namespace

void add_greedy(BotList<Snake>& bots) {
  bots.add<Greedy>("greedy", Ladder::on, "the open move that ends nearest to a fruit");
}

}  // namespace agon::snake
