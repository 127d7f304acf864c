#include "sim/snake/snapshot.h"

#include "sim/snake/scan.h"

namespace agon::snake {
namespace {

void list_snakes(const Board& board, const Torus& torus, ListedSnakes& snakes) {
  snakes.resize_for_overwrite(board.snakes.size());
  for (int seat = 0; seat < snakes.size(); ++seat) {
    const Player& snake = board.snakes[seat];
    ListedSnake& listed = snakes[seat];
    listed.status = snake.status;
    listed.direction = snake.direction;
    listed.grow = snake.grow;
    listed.score = snake.score;
    listed.fruits_eaten = snake.fruits_eaten;
    listed.deaths = snake.deaths;
    listed.wait = snake.wait;
    listed.body.resize_for_overwrite(snake.length);
    Cell* place = listed.body.end();
    for_each_body_spot(board, torus, snake, [&](Spot spot) { *--place = cell_of(spot); });
  }
}

void list_cells(const Board& board, const Torus& torus, Tile tile, Cells& cells) {
  Cell* end = cells.begin();
  for_each_cell_with(board, torus, tile, [&](Cell cell) { *end++ = cell; });
  cells.resize_for_overwrite(static_cast<int>(end - cells.begin()));
}

}  // namespace

void take_snapshot(const State& state, const Config& config, Snapshot& snapshot) {
  const Board& board = state.board;
  snapshot.tick = board.tick;
  snapshot.mfprob = board.mfprob == config.mfprob ? Maybe<int>() : board.mfprob;
  list_snakes(board, config.torus, snapshot.snakes);
  snapshot.fruit = board.fruit;
  list_cells(board, config.torus, remains_tile, snapshot.remains);
  snapshot.walls.resize_for_overwrite(state.walls.size());
  std::ranges::copy(state.walls, snapshot.walls.begin());
  snapshot.fruit_stream = state.fruit_stream;
  snapshot.entry_stream = state.entry_stream;
}

void describe(const Board& board, const Config& config, PlainView& plain) {
  plain.tick = board.tick;
  plain.mfprob = board.mfprob;
  list_snakes(board, config.torus, plain.snakes);
  plain.fruit = board.fruit;
  list_cells(board, config.torus, remains_tile, plain.remains);
  list_cells(board, config.torus, wall_tile, plain.walls);
}

}  // namespace agon::snake
