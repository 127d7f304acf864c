#include "sim/snake/snapshot.h"
#include "sim/snake/walls.h"

namespace agon::snake {
namespace {

std::string_view kind_of(Tile tile) {
  if (is_wall(tile)) return "a wall";
  if (is_snake(tile)) return "a snake";
  return is_remains(tile) ? "remains" : "a fruit";
}

// Fails on a cell that is off the board or taken.
bool put(Board& board, const Torus& torus, Cell cell, Tile tile) {
  if (!torus.contains(cell) || !is_empty(board[cell])) return false;
  board[cell] = tile;
  return true;
}

// Why `put` failed for the item at `index` of `list`.
Problem misplaced(const Board& board, const Torus& torus, Cell cell, std::string_view list,
                  int index) {
  const auto refuse = [&](const auto&... cause) {
    return Problem(list, "[", index, "] has the cell [", cell.x, ",", cell.y, "], which ",
                   cause...);
  };
  if (torus.contains(cell)) {
    return refuse("already holds ", kind_of(board[cell]), ". Move one of them.");
  }
  return refuse("is off the board. Keep x in 0..", torus.width() - 1, " and y in 0..",
                torus.height() - 1, ".");
}

Problem restore_wall(State& state, const Torus& torus, const Wall& wall) {
  if (has_wall(state, wall.number)) {
    return Problem("two walls have the number ", wall.number, ". Give each its own.");
  }
  if (wall.length < 1) return Problem("wall ", wall.number, " has no length. Give it 1 or more.");
  if (!torus.contains(wall.start)) {
    return Problem("wall ", wall.number, " starts off the board. Move its start onto it.");
  }
  if (std::min(wall.step.x, wall.step.y) < -1 || std::max(wall.step.x, wall.step.y) > 1) {
    return Problem("wall ", wall.number, " has gaps. Make each part of its step -1, 0 or 1.");
  }
  build_wall(state, torus, wall);
  return {};
}

Maybe<Direction> direction_between(const Torus& torus, Cell from, Cell to) {
  for (const Direction direction : directions) {
    if (torus.move_cell(from, direction, 1) == to) return direction;
  }
  return {};
}

Problem restore_body(Board& board, const Torus& torus, const ListedSnake& listed, int seat) {
  const Cells& body = listed.body;
  for (int index = 0; index < body.size(); ++index) {
    const Cell cell = body[index];
    const Tile tile = snake_tile(seat, listed.direction);
    if (!put(board, torus, cell, tile)) return misplaced(board, torus, cell, "snakes", seat);
    if (index == 0) continue;
    const Maybe<Direction> link = direction_between(torus, cell, body[index - 1]);
    if (!link) {
      return Problem("snakes[", seat, "] has a gap before [", cell.x, ",", cell.y,
                     "]. List its cells from head to tail, each next to the one before.");
    }
    if (index == 1 && *link != listed.direction) {
      return Problem("snakes[", seat, "] has the direction ", name_of(listed.direction),
                     ", but its body shows that it last moved ", name_of(*link),
                     ". Set its direction to ", name_of(*link), ".");
    }
    board[cell] = snake_tile(seat, *link);
  }
  Player& snake = board.snakes[seat];
  snake.head = spot_of(body[0]);
  snake.tail = spot_of(body.back());
  snake.length = body.size();
  snake.grow = listed.grow;
  snake.direction = listed.direction;
  return {};
}

Problem vet_status(const Config& config, const ListedSnake& listed, int seat) {
  const auto refuse = [&](const auto&... fix) {
    return Problem("snakes[", seat, "] is ", name_of(listed.status), fix...);
  };
  if (listed.status == Status::alive) {
    if (listed.body.empty()) return refuse(" but has no body. Give it one, or another status.");
  } else if (!listed.body.empty() || listed.grow != 0) {
    return refuse(", so it is off the board. Leave out its body and grow, or make it alive.");
  }
  if (listed.status == Status::waiting) {
    const int longest = std::max(config.respawn, 1);
    if (listed.wait < 1 || listed.wait > longest) {
      return refuse(" with a wait of ", listed.wait, ". Keep that in 1..", longest, ".");
    }
  } else if (listed.wait != 0) {
    return refuse(" but has a wait. Set that to 0, or make the snake waiting.");
  }
  if (listed.status == Status::dead && !config.one_life()) {
    return refuse(" for good, which takes the setting respawn=0. Make it waiting instead.");
  }
  return {};
}

Problem restore_snake(State& state, const Config& config, const ListedSnake& listed, int seat) {
  if (Problem problem = vet_status(config, listed, seat)) return problem;
  set_status(state, config, seat, listed.status);
  Player& snake = state.board.snakes[seat];
  snake.score = listed.score;
  snake.fruits_eaten = listed.fruits_eaten;
  snake.deaths = listed.deaths;
  snake.wait = listed.wait;
  return listed.body.empty() ? Problem() : restore_body(state.board, config.torus, listed, seat);
}

}  // namespace

Problem restore(State& state, const Config& config, const Snapshot& snapshot) {
  if (snapshot.snakes.size() != config.seats) {
    return Problem("the number of snakes is ", snapshot.snakes.size(),
                   ", but the number of seats is ", config.seats, ". List one snake a seat.");
  }
  if (snapshot.tick > config.max_ticks) {
    return Problem("tick ", snapshot.tick, " is past max_ticks, which is ", config.max_ticks,
                   ". Lower the tick or raise the setting.");
  }
  Board& board = state.board;
  const Torus& torus = config.torus;
  clear(state, config);
  board.tick = snapshot.tick;
  if (snapshot.mfprob) board.mfprob = *snapshot.mfprob;
  state.fruit_stream = snapshot.fruit_stream;
  state.entry_stream = snapshot.entry_stream;

  for (const Wall& wall : snapshot.walls) {
    if (Problem problem = restore_wall(state, torus, wall)) return problem;
  }
  for (int seat = 0; seat < config.seats; ++seat) {
    if (Problem problem = restore_snake(state, config, snapshot.snakes[seat], seat)) return problem;
  }
  board.fruit = snapshot.fruit;
  for (int index = 0; index < board.fruit.size(); ++index) {
    const auto [cell, value] = board.fruit[index];
    if (!put(board, torus, cell, fruit_tile(value))) {
      return misplaced(board, torus, cell, "fruit", index);
    }
  }
  for (int index = 0; index < snapshot.remains.size(); ++index) {
    const Cell cell = snapshot.remains[index];
    if (!put(board, torus, cell, remains_tile)) {
      return misplaced(board, torus, cell, "remains", index);
    }
  }
  return {};
}

}  // namespace agon::snake
