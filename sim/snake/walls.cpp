#include "sim/snake/walls.h"

namespace agon::snake {
namespace {

constexpr int random_walls = 8;
constexpr int tries_per_wall = 100;
constexpr Cell rightwards = offset_of(Direction::right);
constexpr Cell downwards = offset_of(Direction::down);

void paint(Board& board, const Torus& torus, const Wall& wall, Tile tile) {
  for_each_wall_cell(torus, wall, [&](Cell cell) { board[cell] = tile; });
}

bool touches_a_wall(const Board& board, const Torus& torus, const Wall& wall) {
  bool touches = false;
  for_each_wall_cell(torus, wall, [&](Cell middle) {
    const auto [left, above, right, below] = torus.around(spot_of(middle));
    for (const Spot spot : {left, spot_of(middle), right}) {
      touches = touches || is_wall(board[torus.next(spot, Direction::up)]) ||
                is_wall(board[spot]) || is_wall(board[torus.next(spot, Direction::down)]);
    }
  });
  return touches;
}

void try_random_wall(State& state, const Torus& torus, Stream& stream) {
  for (int attempt = 0; attempt < tries_per_wall; ++attempt) {
    const int x = stream.below(torus.width());
    const int y = stream.below(torus.height());
    const Cell step = stream.below(2) == 0 ? rightwards : downwards;
    const Wall wall{state.walls.size(), cell_at(x, y), step, 3 + stream.below(6)};
    if (!touches_a_wall(state.board, torus, wall)) return build_wall(state, torus, wall);
  }
}

}  // namespace

void build_wall(State& state, const Torus& torus, const Wall& wall) {
  Board& board = state.board;
  state.walls.push_back(wall);
  paint(board, torus, wall, wall_tile);
  board.fruit.erase_if([&](const Fruit& fruit) { return is_wall(board[fruit.cell]); });
}

void remove_wall(State& state, const Torus& torus, int number) {
  for (const Wall& wall : state.walls) paint(state.board, torus, wall, empty_tile);
  state.walls.erase_if([&](const Wall& wall) { return wall.number == number; });
  for (const Wall& wall : state.walls) paint(state.board, torus, wall, wall_tile);
}

bool has_wall(const State& state, int number) {
  return std::ranges::any_of(state.walls, [&](const Wall& wall) { return wall.number == number; });
}

void lay_out_walls(State& state, const Config& config, Stream stream) {
  const Torus& torus = config.torus;
  if (config.walls == Layout::box) {
    build_wall(state, torus, {0, {0, 0}, rightwards, config.width});
    build_wall(state, torus, {1, cell_at(config.width - 1, 0), downwards, config.height});
    build_wall(state, torus, {2, cell_at(0, config.height - 1), rightwards, config.width});
    build_wall(state, torus, {3, {0, 0}, downwards, config.height});
  } else if (config.walls == Layout::random) {
    for (int wall = 0; wall < random_walls; ++wall) try_random_wall(state, torus, stream);
  }
}

}  // namespace agon::snake
