#pragma once

#include "sim/core/random.h"
#include "sim/core/seats.h"
#include "sim/snake/board.h"

namespace agon::snake {

inline constexpr int max_walls = 100;

// A straight run of wall cells, which may cross the board's edge.
struct Wall {
  int number = 0;
  Cell start;
  Cell step;  // from one cell to the next; each part is -1, 0 or 1
  int length = 0;

  static constexpr void fields(auto&& field) {
    field("number", &Wall::number, {.min = 0, .max = max_walls - 1});
    field("start", &Wall::start);
    field("step", &Wall::step);
    field("length", &Wall::length, {.min = 1, .max = max_width});
  }
};
using Walls = FixedVector<Wall, max_walls>;

enum class Cause : std::uint8_t {
  none,
  wall_collision,
  self_collision,
  snake_collision,
  head_collision,
  suicide
};
constexpr auto names_of(Cause) {
  return name_list("", "wall-collision", "snake-self-collision", "snake-collision",
                   "head-collision", "suicide");
}

struct Death {
  Cause cause = Cause::none;
  bool trapped = false;  // every way was blocked
};

struct State {
  Stream fruit_stream;
  Stream entry_stream;
  // These three follow from the snakes' statuses, and `set_status` keeps them so.
  Seats alive;
  Seats waiting;
  int fruits_wanted = 0;
  Board board;
  Walls walls;
  std::array<Death, max_snakes> last_deaths{};  // by seat; a snapshot does not keep them
};

// An empty board at tick 0, with every seat vacant.
void clear(State& state, const Config& config);

void set_status(State& state, const Config& config, int seat, Status status);

// Has a snake that is off the board enter it at the end of the `ticks`-th tick from now.
void set_waiting(State& state, const Config& config, int seat, int ticks);

// Turns all of a live snake but its head into remains.
void trim(Board& board, const Torus& torus, Player& snake);

// Takes a snake off the board, if it is on it, and leaves its cells empty.
void lift(Board& board, const Torus& torus, Player& snake);

}  // namespace agon::snake
