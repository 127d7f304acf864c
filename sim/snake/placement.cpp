#include "sim/snake/placement.h"

#include "sim/snake/scan.h"

namespace agon::snake {
namespace {

constexpr int guesses = 12;

// Picks evenly among the cells that hold one of `tiles` and that `suits` accepts. A few guesses
// nearly always find one; a crowded board is counted instead.
Maybe<Cell> pick_cell(const Board& board, const Torus& torus, Stream& stream,
                      std::initializer_list<Tile> tiles, auto suits) {
  for (int guess = 0; guess < guesses; ++guess) {
    const int x = stream.below(torus.width());
    const Cell cell = cell_at(x, stream.below(torus.height()));
    if (suits(cell) && std::ranges::count(tiles, board[cell]) > 0) return cell;
  }
  std::array<Spot, max_cells> found;
  int count = 0;
  for (const Tile tile : tiles) {
    for_each_cell_with(board, torus, tile, [&](Cell cell) {
      found[count] = spot_of(cell);
      count += suits(cell) ? 1 : 0;
    });
  }
  if (count == 0) return {};
  return cell_of(found[stream.below(count)]);
}

constexpr auto anywhere = [](Cell) { return true; };

// The living heads, in bytes, so that the compiler measures the way to all of them at once.
class Heads {
 public:
  Heads(const State& state, const Torus& torus) : width_(torus.width()), height_(torus.height()) {
    for (const int seat : state.alive) {
      const Cell head = cell_of(state.board.snakes[seat].head);
      x_[seat] = head.x;
      y_[seat] = head.y;
      reach_[seat] = entry_distance;
    }
  }

  [[nodiscard]] bool leave_room_at(Cell cell) const {
    Bytes near;
    for (std::size_t seat = 0; seat < near.size(); ++seat) {
      const Byte steps = apart(x_[seat], cell.x, width_) + apart(y_[seat], cell.y, height_);
      near[seat] = steps < reach_[seat] ? 1 : 0;
    }
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(near);
    return (low | high) == 0;
  }

 private:
  using Byte = std::uint8_t;
  using Bytes = std::array<Byte, 16>;

  static Byte apart(Byte a, Byte b, Byte around) {
    const Byte direct = std::max(a, b) - std::min(a, b);
    return std::min<Byte>(direct, around - direct);
  }

  Byte width_, height_;
  Bytes x_{}, y_{}, reach_{};
};

void enter_snake(State& state, const Config& config, int seat) {
  Board& board = state.board;
  const Heads heads(state, config.torus);
  const auto clear_of_heads = [&](Cell cell) { return heads.leave_room_at(cell); };
  Stream stream(state.entry_stream.next());
  const Direction direction = directions[stream.below(4)];
  Maybe<Cell> cell = pick_cell(board, config.torus, stream, {empty_tile}, clear_of_heads);
  if (!cell) cell = pick_cell(board, config.torus, stream, {empty_tile, remains_tile}, anywhere);
  if (!cell) return set_waiting(state, config, seat, 1);

  Player& snake = board.snakes[seat];
  snake.head = spot_of(*cell);
  snake.tail = snake.head;
  snake.length = 1;
  snake.direction = direction;
  board[*cell] = snake_tile(seat, direction);
  set_status(state, config, seat, Status::alive);
}

}  // namespace

void enter_snakes(State& state, const Config& config, Seats due) {
  FixedVector<int, max_snakes> order;
  for (const int seat : due) order.push_back(seat);
  state.entry_stream.shuffle(order);
  for (const int seat : order) enter_snake(state, config, seat);
}

void add_fruit(State& state, const Config& config) {
  Board& board = state.board;
  while (board.fruit.size() < state.fruits_wanted) {
    // Each fruit has a stream of its own, so the n-th is the same whatever the snakes did before,
    // unless something lies on its cell.
    Stream later = state.fruit_stream;
    Stream stream(later.next());
    const bool magic = stream.below(100) < board.mfprob;
    const int value = 1 + stream.below(max_fruit_value);
    const Maybe<Cell> cell = pick_cell(board, config.torus, stream, {empty_tile}, anywhere);
    if (!cell) return;
    state.fruit_stream = later;
    board[*cell] = fruit_tile(board.fruit.push_back({*cell, magic ? 0 : value}).value);
  }
}

}  // namespace agon::snake
