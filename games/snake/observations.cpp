#include "games/snake/observations.h"

#include <set>

#include "runtime/env/observations.h"
#include "runtime/env/search_match.h"
#include "runtime/error.h"
#include "sim/core/window.h"
#include "sim/snake/scan.h"
#include "sim/snake/snake.h"

namespace agon::snake {
namespace {

// The offset from one cell to another, the short way round.
Cell offset_between(const Torus& torus, Cell from, Cell to) {
  const auto shortest = [](int gap, int size) {
    return gap + (gap < -(size / 2) ? size : 0) - (gap >= size - size / 2 ? size : 0);
  };
  return cell_at(shortest(to.x - from.x, torus.width()), shortest(to.y - from.y, torus.height()));
}

// For a coordinate that is less than the board's size beyond it.
constexpr int wrap_once(int value, int size) {
  return value + (value < 0 ? size : 0) - (value >= size ? size : 0);
}

struct WindowObservation {
  static constexpr std::string_view name = "window";
  static constexpr bool writes_all = true;
  using Number = std::uint8_t;

  // Fruit and remains keep the numbers of their tiles.
  enum Kind : Number { wall = 12, own_body, rival_body, rival_head, far_fruit, own_head };

  static ArrayShape shape(const Config& /*config*/) { return {window::side, window::side}; }

  static window::Row kinds_of(window::Row tiles, int seat) {
    using window::Row;
    const auto blocked = Row(tiles >= blocked_bit);
    const auto walls = Row(tiles == wall_tile);
    const auto own = Row((tiles & 0xfc) == snake_tile(seat, Direction{}));
    return (tiles & ~blocked) | ((blocked & Number{rival_body}) + own + walls + walls);
  }

  static void write(const Board& board, const Config& config, int seat, std::span<Number> out) {
    const Player& self = board.snakes[seat];
    if (self.status != Status::alive) [[unlikely]] {
      std::ranges::fill(out, 0);
      return;
    }
    const Cell at = cell_of(self.head);
    const int left = at.x - window::reach;
    const auto row_at = [&](int dy) {
      return &board.grid[wrap_once(at.y + dy, config.height) * max_width];
    };
    if (left >= 0 && left + window::side <= config.width && left + sizeof(window::Row) <= max_width)
        [[likely]] {
      window::fill(out.data(),
                   [&](int dy) { return kinds_of(window::load_row(row_at(dy) + left), seat); });
    } else {
      // The end of each row is joined to its start.
      const int start = wrap_once(left, config.width);
      const int first = std::min(start, config.width - window::side);
      std::array<std::array<Number, 2 * sizeof(window::Row)>, window::side> joined{};
      for (int y = 0; y < window::side; ++y) {
        const Tile* row = row_at(y - window::reach);
        std::memcpy(joined[y].data(), row + first, window::side);
        std::memcpy(&joined[y][window::side], row, sizeof(window::Row));
      }
      window::fill(out.data(), [&](int dy) {
        return kinds_of(window::load_row(&joined[dy + window::reach][start - first]), seat);
      });
    }
    for (const Fruit& fruit : board.fruit) {
      const auto [dx, dy] = offset_between(config.torus, at, fruit.cell);
      Number& nearest = out[window::place_of(std::clamp<int>(dx, -window::reach, window::reach),
                                             std::clamp<int>(dy, -window::reach, window::reach))];
      nearest = nearest == empty_tile ? Number{far_fruit} : nearest;
    }
    for (const Player& snake : board.snakes) {
      const auto [dx, dy] = offset_between(config.torus, at, cell_of(snake.head));
      if (snake.status == Status::alive) out[window::place_of(dx, dy)] = rival_head;
    }
    out[window::centre] = own_head + index_of(self.direction);
  }
};

// The board is shifted so that the seat's head is in its middle.
struct PlanesObservation {
  static constexpr std::string_view name = "planes";
  using Number = std::uint8_t;

  enum Plane { points, walls, own_body, rival_bodies, rival_heads, plane_count };

  static ArrayShape shape(const Config& config) {
    return {plane_count, config.height, config.width};
  }

  static void write(const Board& board, const Config& config, int seat, std::span<Number> out) {
    if (board.snakes[seat].status != Status::alive) return;
    const Cell head = cell_of(board.snakes[seat].head);
    const auto at = [&](Plane plane, Cell cell) -> Number& {
      const auto [dx, dy] = offset_between(config.torus, head, cell);
      return out[(plane * config.height + config.height / 2 + dy) * config.width +
                 config.width / 2 + dx];
    };
    for (const Fruit& fruit : board.fruit)
      at(points, fruit.cell) = 25 * points_of(board[fruit.cell]);
    for_each_cell_with(board, config.torus, remains_tile,
                       [&](Cell cell) { at(points, cell) = 25; });
    for_each_cell_with(board, config.torus, wall_tile, [&](Cell cell) { at(walls, cell) = 255; });
    for (int owner = 0; owner < config.seats; ++owner) {
      const Player& snake = board.snakes[owner];
      int ticks = snake.grow;  // until the cell is free
      for_each_body_spot(board, config.torus, snake, [&](Spot spot) {
        at(owner == seat ? own_body : rival_bodies, cell_of(spot)) = std::min(4 * ++ticks, 255);
      });
      if (owner != seat && snake.length > 0) at(rival_heads, cell_of(snake.head)) = 255;
    }
  }
};

struct EnvHints {
  static bool is_safe(const Board& board, Spot target) {
    const Tile tile = board[target];
    if (!is_blocked(tile)) [[likely]]
      return true;
    if (is_wall(tile)) return false;
    const Player& owner = board.snakes[owner_of(tile)];
    return owner.tail == target && owner.grow == 0;
  }

  static void mask(const Board& board, const Config& config, int seat, bool* out) {
    const Player& self = board.snakes[seat];
    const auto& turns = detail::turns[self.length > 1][index_of(self.direction)];
    constexpr int suicide = static_cast<int>(Action::suicide);
    bool any_safe = false;
    for (int action = 0; action < suicide; ++action)
      any_safe |= out[action] = is_safe(board, config.torus.next(self.head, turns[action]));
    out[suicide] = false;
    if (!any_safe) std::fill_n(out, suicide + 1, true);
  }
};

// A view lists walls cell by cell. Each is laid again as the longer of the runs that begin there.
void complete_view(const SentView& sent, Object& listed) {
  const Torus& torus = sent.config.as<Config>().torus;
  std::set<std::pair<int, int>> unlaid;
  for (const Cell cell : sent.view.as<PlainView>().walls) unlaid.emplace(cell.x, cell.y);
  Walls& walls = reinterpret_cast<Snapshot*>(listed.data())->walls;
  for (walls.clear(); !unlaid.empty();) {
    if (walls.full()) throw bad_input("the view has more than {} walls, the limit.", max_walls);
    const Cell start = cell_at(unlaid.begin()->first, unlaid.begin()->second);
    const auto cell_on = [&](Cell step, int steps) {
      return std::pair(start.x + steps * step.x, start.y + steps * step.y);
    };
    const auto run_along = [&](Direction direction) {
      Wall wall{walls.size(), start, offset_of(direction), 1};
      while (wall.length < torus.width() && unlaid.contains(cell_on(wall.step, wall.length)))
        ++wall.length;
      return wall;
    };
    const Wall& wall = walls.push_back(std::ranges::max(
        run_along(Direction::right), run_along(Direction::down), {}, &Wall::length));
    for (int steps = 0; steps < wall.length; ++steps) unlaid.erase(cell_on(wall.step, steps));
  }
}

}  // namespace

void add_learning(Game& game) {
  add_observations<Snake, EnvHints, WindowObservation, PlanesObservation>(game);
  game.extensions.add(ViewCompletion{complete_view});
}

}  // namespace agon::snake
