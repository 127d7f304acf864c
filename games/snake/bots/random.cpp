#include "games/snake/bots/modules.h"
#include "games/snake/bots/moves.h"

namespace agon::snake {
namespace {

constexpr int faces = 12;  // divisible by every count of moves

// By a throw of the die and the moves that are blocked. With no way out, it is `keep`.
constexpr auto choices = [] {
  std::array<std::array<Action, all_moves + 1>, faces> table{};
  for (Moves blocked = 0; blocked < all_moves; ++blocked) {
    for (int face = 0, way = 0; face < faces; way = (way + 1) % 4) {
      if (!has(blocked, directions[way])) table[face++][blocked] = action_of(directions[way]);
    }
  }
  return table;
}();

class Random {
 public:
  explicit Random(const Seat<Snake>& seat)
      : torus_(seat.config.torus), seat_(seat.index), die_(Stream(seat.seed).next()) {}

  Action play(const Board& board) {
    // The top bits of Knuth's congruential generator are ample here, at half a Stream's cost.
    die_ = die_ * 6364136223846793005 + 1;
    const auto& choice = choices[(die_ >> 32) * faces >> 32];
    return choice[blocked_moves(board, torus_, board.snakes[seat_].head)];
  }

 private:
  const Torus& torus_;
  int seat_;
  std::uint64_t die_;
};

}  // namespace

void add_random(BotList<Snake>& bots) {
  bots.add<Random>("random", Ladder::on, "any move that enters neither a snake nor a wall");
}

}  // namespace agon::snake
