#include "games/snake/bots/modules.h"
#include "games/snake/bots/moves.h"

namespace agon::snake {
namespace {

// In thousandths.
struct Weights {
  int run = 1000;
  int fruit = 1000;
  int chance = 1000;
  int straight = 1000;
  int line = 1000;
  int room = 1000;
  int remains = 1000;

  static constexpr void fields(auto&& field) {
    const auto weight = [&](std::string_view name, int Weights::*member, std::string_view about) {
      field(name, member, {.min = -1'000'000, .max = 1'000'000, .about = about});
    };
    weight("run", &Weights::run, "weight of a long way to the first obstacle");
    weight("fruit", &Weights::fruit, "weight of nearing the nearest fruit's column or row");
    weight("chance", &Weights::chance, "weight of a random number");
    weight("straight", &Weights::straight, "weight of going straight on");
    weight("line", &Weights::line, "weight of a row or column with no snake in it");
    weight("room", &Weights::room, "weight of free cells in the 5x5 square ahead");
    weight("remains", &Weights::remains, "weight of remains on the next cell");
  }
};

class Weighted {
 public:
  Weighted(const Seat<Snake>& seat, const Weights& weights)
      : torus_(seat.config.torus), seat_(seat.index), stream_(seat.seed), weights_(weights) {}

  Action play(const Board& board) {
    const Player& me = board.snakes[seat_];
    const Fruit* fruit = nearest_fruit(board, torus_, cell_of(me.head));
    const Moves moves =
        avoiding(open_moves(board, torus_, me.head), contested_moves(board, torus_, seat_));
    return best_of(moves, [&](Direction direction) {
      const Sight sight = look(board, me.head, direction);
      return weights_.run * (100 * sight.steps_to_obstacle / axis_length(direction)) +
             weights_.fruit * (fruit != nullptr ? nearness(me.head, direction, fruit->cell) : 0) +
             weights_.chance * stream_.below(101) +
             weights_.straight * (direction == me.direction ? 100 : 0) +
             weights_.line * (sight.has_snake ? 0 : 100) +
             weights_.room * room_ahead(board, me.head, direction) +
             weights_.remains * (is_remains(board[torus_.next(me.head, direction)]) ? 100 : 0);
    });
  }

 private:
  // What lies in the head's row or column.
  struct Sight {
    int steps_to_obstacle;
    bool has_snake;
  };

  [[nodiscard]] int axis_length(Direction direction) const {
    return is_level(direction) ? torus_.width() : torus_.height();
  }

  [[nodiscard]] Sight look(const Board& board, Spot head, Direction direction) const {
    const int length = axis_length(direction);
    int obstacle = length;
    Spot spot = head;
    for (int steps = 1; steps < length; ++steps) {
      spot = torus_.next(spot, direction);
      if (is_blocked(board[spot])) obstacle = std::min(obstacle, steps);
      if (is_snake(board[spot])) return {obstacle, true};
    }
    return {obstacle, false};
  }

  [[nodiscard]] int nearness(Spot head, Direction direction, Cell fruit) const {
    const Cell from = cell_of(head);
    const Cell offset = offset_of(direction);
    const int length = axis_length(direction);
    const int steps = wrap((fruit.x - from.x) * offset.x + (fruit.y - from.y) * offset.y, length);
    return steps == 0 ? 0 : 100 - 100 * steps / length;
  }

  [[nodiscard]] int room_ahead(const Board& board, Spot head, Direction direction) const {
    const Direction side = is_level(direction) ? Direction::up : Direction::left;
    Spot edge = torus_.next(torus_.next(head, side), side);
    int room = 0;
    for (int lane = 0; lane < 5; ++lane, edge = torus_.next(edge, opposite(side))) {
      Spot spot = edge;
      for (int steps = 0; steps < 5; ++steps) {
        spot = torus_.next(spot, direction);
        room += is_blocked(board[spot]) ? 0 : 1;
      }
    }
    return room;
  }

  const Torus& torus_;
  int seat_;
  Stream stream_;
  Weights weights_;
};

}  // namespace

// The presets' numbers are those of sins.
void add_weighted(BotList<Snake>& bots) {
  const auto add = [&](std::string_view name, std::string_view about, const Weights& weights) {
    bots.add<Weighted>(name, Ladder::off, about, weights);
  };
  add("ai", "the move with the best sum of seven weighted terms", {});
  add("glutton", "an ai that wants fruit and room", {200, 150, 50, 49, 300, 1000, 400});
  add("careful", "an ai that likes long straight runs", {500, 200, 1000, 800, 0, 400, 300});
  add("hermit", "an ai that shuns fruit and crowds", {1000, -800, 800, 600, 0, 1000, 0});
  add("pest", "an ai that hugs other snakes and walls", {-1000, 3, 10, 8, 0, -1000, 0});
}

}  // namespace agon::snake
