#include "games/snake/bots/food.h"
#include "games/snake/bots/modules.h"
#include "games/snake/bots/pilot.h"

namespace agon::snake {
namespace {

class Forager final : public Pilot {
 public:
  explicit Forager(const Seat<Snake>& seat)
      : Pilot(seat.config.torus, seat.index,
              {Search::Bodies::stay, Search::Rivals::ignored, /*plan_ticks=*/16}) {}

 private:
  [[nodiscard]] int room_needed(const Player& me) const override { return me.length; }

  Maybe<Spot> choose_goal(const Board& board, Search& search, Moves first_moves) override {
    Appetite appetite{.remains = points_of(remains_tile)};
    for (int index = 0; index < board.fruit.size(); ++index) {
      appetite.fruit[index] = points_of(board[board.fruit[index].cell]);
    }
    search.start(first_moves, Search::Rivals::ignored);
    return best_food(search, board, torus_, board.snakes[seat_].head, appetite);
  }
};

}  // namespace

void add_forager(BotList<Snake>& bots) {
  bots.add<Forager>("forager", Ladder::on,
                    "paths to the most points a step, clear of heads and small regions");
}

}  // namespace agon::snake
