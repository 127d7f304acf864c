#include "games/snake/bots/food.h"
#include "games/snake/bots/modules.h"
#include "games/snake/bots/pilot.h"

namespace agon::snake {
namespace {

class Planner final : public Pilot {
 public:
  explicit Planner(const Seat<Snake>& seat)
      : Pilot(seat.config.torus, seat.index,
              {Search::Bodies::move_on, Search::Rivals::racing, /*plan_ticks=*/16}) {}

 private:
  [[nodiscard]] int room_needed(const Player& me) const override { return me.length + me.grow + 1; }

  Maybe<Spot> choose_goal(const Board& board, Search& search, Moves first_moves) override {
    const Player& me = board.snakes[seat_];
    // Remains count double, since one cell of them usually leads on to more.
    Appetite appetite{.remains = 2 * points_of(remains_tile)};
    for (int index = 0; index < board.fruit.size(); ++index) {
      const Tile tile = board[board.fruit[index].cell];
      appetite.fruit[index] = points_of(tile) + (tile == magic_tile ? me.length - 1 : 0);
    }
    search.start(first_moves, Search::Rivals::racing);
    if (const Maybe<Spot> won = best_food(search, board, torus_, me.head, appetite)) return won;

    // Every race is lost. A rival cannot run them all, so try the fruit that it may leave for last.
    appetite.remains = 0;
    for (int index = 0; index < board.fruit.size(); ++index) {
      appetite.fruit[index] *= distance_from_rivals(board, board.fruit[index].cell);
    }
    search.start(first_moves, Search::Rivals::ignored);
    return best_food(search, board, torus_, me.head, appetite);
  }

  [[nodiscard]] int distance_from_rivals(const Board& board, Cell cell) const {
    int nearest = max_height;
    for (int seat = 0; seat < board.snakes.size(); ++seat) {
      const Player& rival = board.snakes[seat];
      if (seat == seat_ || rival.status != Status::alive) continue;
      nearest = std::min(nearest, torus_.distance(cell_of(rival.head), cell));
    }
    return nearest;
  }
};

}  // namespace

void add_planner(BotList<Snake>& bots) {
  bots.add<Planner>("planner", Ladder::on,
                    "a forager that foresees moving tails, races for food and being cut off");
}

}  // namespace agon::snake
