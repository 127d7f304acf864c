#pragma once

#include "sim/snake/config.h"
#include "sim/snake/tile.h"

namespace agon::snake {

enum class Action : std::uint8_t { keep, left, up, right, down, suicide };
constexpr auto names_of(Action) {
  return name_list("keep", "left", "up", "right", "down", "suicide");
}
constexpr Action action_of(Direction direction) { return Action(index_of(direction) + 1); }

enum class Status : std::uint8_t {
  alive,
  waiting,    // it will enter the board
  dead,       // its one life is spent
  vacant,     // the seat has no snake
  forfeited,  // its bot broke a limit
};
constexpr auto names_of(Status) {
  return name_list("alive", "waiting", "dead", "vacant", "forfeited");
}

static_assert(snake_tile(max_snakes - 1, Direction::down) < wall_tile);

// One seat's snake. Its body is in the grid, where each cell links to the next towards the head.
struct Player {
  Spot head = 0;
  Spot tail = 0;
  int length = 0;  // 0 unless it is alive
  int grow = 0;
  int score = 0;
  int fruits_eaten = 0;
  int deaths = 0;
  int wait = 0;  // ticks until a waiting snake is back
  Direction direction = Direction::left;
  Status status = Status::alive;

  static constexpr void fields(auto&& field) {
    field("head", &Player::head);
    field("tail", &Player::tail);
    field("length", &Player::length);
    field("grow", &Player::grow);
    field("score", &Player::score);
    field("fruits_eaten", &Player::fruits_eaten);
    field("deaths", &Player::deaths);
    field("wait", &Player::wait);
    field("direction", &Player::direction);
    field("status", &Player::status);
  }
};

struct Fruit {
  Cell cell;
  int value = 0;  // 0 is magic

  constexpr bool operator==(const Fruit&) const = default;

  static constexpr void fields(auto&& field) {
    field("cell", &Fruit::cell);
    field("value", &Fruit::value, {.min = 0, .max = max_fruit_value});
  }
};
using Fruits = FixedVector<Fruit, max_fruits>;

// The public part of the state, which is every seat's view. A body is not kept as a list: each of
// its tiles names the owner and the way on towards the head, and the Player has the two ends. So a
// move writes only the cells at the ends, and one load tells what a head would hit.
struct Board {
  int tick = 0;
  int mfprob = 0;
  FixedVector<Player, max_snakes> snakes;  // by seat
  Fruits fruit;                            // oldest first
  // By spot. Columns past the board's width hold walls, so a scan may take whole rows.
  FixedVector<Tile, max_cells> grid;

  constexpr Tile& operator[](Spot spot) { return grid.items[spot]; }
  constexpr Tile operator[](Spot spot) const { return grid.items[spot]; }
  constexpr Tile& operator[](Cell cell) { return grid[spot_of(cell)]; }
  constexpr Tile operator[](Cell cell) const { return grid[spot_of(cell)]; }

  static constexpr void fields(auto&& field) {
    field("tick", &Board::tick);
    field("mfprob", &Board::mfprob);
    field("snakes", &Board::snakes);
    field("fruit", &Board::fruit);
    field("grid", &Board::grid);
  }
};

// Calls `visit(spot)` from the tail to the head. It may overwrite the cell that it is given.
constexpr void for_each_body_spot(const Board& board, const Torus& torus, const Player& snake,
                                  auto visit) {
  Spot spot = snake.tail;
  for (int left = snake.length; left > 0; --left) {
    assert(is_snake(board[spot]) && (left > 1 || spot == snake.head));
    const Spot next = torus.next(spot, link_of(board[spot]));
    visit(spot);
    spot = next;
  }
}

}  // namespace agon::snake
