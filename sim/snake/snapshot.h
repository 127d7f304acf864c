#pragma once

#include "sim/core/problem.h"
#include "sim/snake/state.h"

// The state in logical terms, for hashes, JSON and positions that people write.
namespace agon::snake {

using Cells = FixedVector<Cell, max_cells>;

// Far beyond any match, and far from overflowing.
inline constexpr int max_count = 1'000'000'000;

struct ListedSnake {
  Status status = Status::alive;
  Cells body;  // head first
  Direction direction = Direction::left;
  int grow = 0;
  int score = 0;
  int fruits_eaten = 0;
  int deaths = 0;
  int wait = 0;

  static constexpr void fields(auto&& field) {
    field("status", &ListedSnake::status);
    field("body", &ListedSnake::body);
    field("direction", &ListedSnake::direction);
    field("grow", &ListedSnake::grow, {.min = 0, .max = max_count});
    field("score", &ListedSnake::score, {.min = -max_count, .max = max_count});
    field("fruits_eaten", &ListedSnake::fruits_eaten, {.min = 0, .max = max_count});
    field("deaths", &ListedSnake::deaths, {.min = 0, .max = max_count});
    field("wait", &ListedSnake::wait, {.min = 0, .max = max_respawn});
  }
};
using ListedSnakes = FixedVector<ListedSnake, max_snakes>;

struct Snapshot {
  int tick = 0;
  Maybe<int> mfprob;  // only where an event has made it differ from the setting
  ListedSnakes snakes;
  Fruits fruit;
  Cells remains;
  Walls walls;
  Stream fruit_stream;
  Stream entry_stream;

  static constexpr void fields(auto&& field) {
    field("tick", &Snapshot::tick, {.min = 0});
    field("mfprob", &Snapshot::mfprob, {.min = 0, .max = 100});
    field("snakes", &Snapshot::snakes);
    field("fruit", &Snapshot::fruit);
    field("remains", &Snapshot::remains);
    field("walls", &Snapshot::walls);
    field("fruit_stream", &Snapshot::fruit_stream);
    field("entry_stream", &Snapshot::entry_stream);
  }
};

struct PlainView {
  int tick = 0;
  int mfprob = 0;
  ListedSnakes snakes;
  Fruits fruit;
  Cells remains;
  Cells walls;

  static constexpr void fields(auto&& field) {
    field("tick", &PlainView::tick);
    field("mfprob", &PlainView::mfprob);
    field("snakes", &PlainView::snakes);
    field("fruit", &PlainView::fruit);
    field("remains", &PlainView::remains);
    field("walls", &PlainView::walls);
  }
};

void take_snapshot(const State& state, const Config& config, Snapshot& snapshot);
void describe(const Board& board, const Config& config, PlainView& plain);

// Expects each field to be in the range of its note. A refusal leaves `state` half built.
Problem restore(State& state, const Config& config, const Snapshot& snapshot);

}  // namespace agon::snake
