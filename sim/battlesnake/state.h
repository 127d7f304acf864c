#pragma once

#include "sim/battlesnake/config.h"
#include "sim/core/random.h"

namespace agon::battlesnake {

enum class Phase : std::uint8_t { move, collide, spawn };
constexpr auto names_of(Phase) { return name_list("move", "collide", "spawn"); }

// Whether a turn has its random events: new food, and hazards that come or go by chance.
enum class Chance : bool { off, on };

enum class Cause : std::uint8_t {
  none,
  hazard,
  out_of_health,
  wall_collision,
  self_collision,
  snake_collision,
  head_collision,
  forfeit,
  unknown  // it was already out in a position that gave no cause
};
constexpr auto names_of(Cause) {
  return name_list("", "hazard", "out-of-health", "wall-collision", "snake-self-collision",
                   "snake-collision", "head-collision", "forfeit", "unknown");
}

// The byte of a cell. A cell is blocked by the wall, or by a segment that will still be there after
// the next move, which a tail that is not stacked will not. Under each segment but the head, the
// trail is the move that leads on toward the head.
inline constexpr int blocked_bit = 0x01;
inline constexpr int food_bit = 0x02;
inline constexpr int trail_shift = 2;
inline constexpr int trail_bits = 3 << trail_shift;
inline constexpr int hazard_shift = 4;
inline constexpr int max_hazard_depth = 15;

inline constexpr int max_stacked = 255;
inline constexpr int nobody = -1;

// Of an eliminated snake, only the health means anything.
struct Snake {
  std::uint16_t head = 0;  // a spot
  std::uint16_t tail = 0;
  std::uint16_t length = 0;
  std::uint8_t health = 0;
  std::uint8_t stacked = 0;  // further segments on the tail's cell

  static constexpr void fields(auto&& field) {
    field("head", &Snake::head);
    field("tail", &Snake::tail);
    field("length", &Snake::length);
    field("health", &Snake::health);
    field("stacked", &Snake::stacked);
  }
};

// Its bounds are inside it.
struct Rectangle {
  std::int8_t left = 0;
  std::int8_t right = 0;
  std::int8_t bottom = 0;
  std::int8_t top = 0;

  static constexpr void fields(auto&& field) {
    field("left", &Rectangle::left);
    field("right", &Rectangle::right);
    field("bottom", &Rectangle::bottom);
    field("top", &Rectangle::top);
  }
};

// All that is public, which is the same for every seat. A body is not kept as a list. A Snake has
// its two ends, and the trail in `cells` leads from the tail to the head, so a move writes only the
// cells at the ends. Cells that a snake has left keep a stale trail, until a head clears it.
struct View {
  std::int32_t turn = 0;
  std::uint32_t living = 0;  // a bit for each seat
  std::uint8_t width = 0;
  std::uint8_t height = 0;
  std::uint16_t food_count = 0;
  std::uint16_t until_shrink = 0;  // turns, in royale
  Rectangle safe;                  // in royale
  std::uint16_t newest_food = 0;   // a spot; only a hint, which saves constrictor a search
  FixedVector<Snake, max_snakes> snakes;
  std::array<std::uint8_t, grid_bytes> cells{};  // by spot
  std::uint32_t blocked_points = 0;  // a bit for each food point that an eliminated snake blocks
  // In snail_mode, the further hazards on each cell that shows 15, by spot. Read them by
  // `depths_of`.
  FixedVector<std::uint8_t, 312> hidden_hazards;

  static constexpr void fields(auto&& field) {
    field("turn", &View::turn);
    field("living", &View::living);
    field("width", &View::width);
    field("height", &View::height);
    field("food_count", &View::food_count);
    field("until_shrink", &View::until_shrink);
    field("safe", &View::safe);
    field("snakes", &View::snakes);
    field("cells", &View::cells);
  }
};

// How an eliminated snake went out.
struct Exit {
  std::int32_t survived = 0;  // turns
  Cause cause = Cause::none;
  std::int8_t by = nobody;
  bool trapped = false;  // all four moves were blocked; a snapshot does not keep this
};

// The view, and what only the rules may know. Snapshot is the same in plain lists.
struct State : View {
  Stream luck;  // never advanced: it is the key of every draw
  std::array<Exit, max_snakes> exits{};
};
static_assert(sizeof(State) <= 1344, "searches copy it for every node");

constexpr int spot_of(const Config& config, Cell cell) {
  return config.grid.origin + cell.y * config.grid.north() + cell.x;
}

constexpr bool is_alive(const View& view, int seat) { return (view.living >> seat & 1) != 0; }

constexpr void show_depth(View& view, int spot, int depth) {
  assert(depth >= 0 && depth <= max_hazard_depth);
  view.cells[spot] = (view.cells[spot] & ((1 << hazard_shift) - 1)) | depth << hazard_shift;
}

// The smallest rectangle around the cells that are `wanted`. If none is, its left is past its
// right.
constexpr Rectangle bounds_where(const Settings& settings, auto wanted) {
  Rectangle box{max_side, -1, max_side, -1};
  for (std::int8_t y = 0; y < settings.height; ++y) {
    for (std::int8_t x = 0; x < settings.width; ++x) {
      if (!wanted(cell_at(x, y))) continue;
      box = {std::min(box.left, x), std::max(box.right, x), std::min(box.bottom, y), y};
    }
  }
  return box;
}

}  // namespace agon::battlesnake
