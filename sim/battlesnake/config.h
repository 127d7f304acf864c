#pragma once

#include "sim/battlesnake/layout.h"
#include "sim/battlesnake/maps.h"
#include "sim/core/cell.h"
#include "sim/core/problem.h"

namespace agon::battlesnake {

inline constexpr int max_snakes = 16;
inline constexpr int full_health = 100;

enum class Ruleset : std::uint8_t {
  standard,
  solo,
  royale,
  wrapped,
  constrictor,
  wrapped_constrictor
};
constexpr auto names_of(Ruleset) {
  return name_list("standard", "solo", "royale", "wrapped", "constrictor", "wrapped_constrictor");
}

// A place where a snake may start, and the cells where its first food may then lie.
struct StartPlace {
  Cell head;
  FixedVector<Cell, 4> food;
};

struct Settings {
  Ruleset ruleset = Ruleset::standard;
  int width = 11;
  int height = 11;
  int food_chance = 15;
  int minimum_food = 1;
  int hazard_damage = 14;
  int shrink_every = 25;
  int max_ticks = 5000;
  Map map = Map::standard;
  bool any_board = false;

  static constexpr void fields(auto&& field) {
    field("ruleset", &Settings::ruleset, {.about = "which of the official games is played"});
    field("width", &Settings::width, {.min = 3, .max = max_side, .about = "columns of the board"});
    field("height", &Settings::height, {.min = 3, .max = max_side, .about = "rows of the board"});
    field("food_chance", &Settings::food_chance,
          {.min = 0, .max = 101, .about = "new food comes on this many turns in 100, less one"});
    field("minimum_food", &Settings::minimum_food,
          {.min = 0, .max = max_cells, .about = "food is topped up to this many items"});
    field("hazard_damage", &Settings::hazard_damage,
          {.min = -full_health,
           .max = full_health,
           .about = "health lost to each hazard under the head"});
    field("shrink_every", &Settings::shrink_every,
          {.min = 0,
           .max = 10'000,
           .about = "turns between shrinks in royale; some maps use it too"});
    field("max_ticks", &Settings::max_ticks,
          {.min = 1, .max = 1'000'000, .about = "the turn at which the survivors tie"});
    field("map", &Settings::map, {.about = "which of the official maps"});
    field("any_board", &Settings::any_board,
          {.about = "play a map's rules on a board that it was not made for"});
  }
};

// The settings, and the tables that `prepare` works out from them.
struct Setup : Settings {
  int seats = 0;
  bool solo = false;  // play goes on until no snake is left
  // Standard spawning tops food up to the floor, or adds an item when 24 random bits are below the
  // threshold. Both are 0 on a map that spawns food in another way.
  int food_floor = 0;
  int food_threshold = 0;
  // This many hazards kill a snake at any health, so bots take them for a wall. It is 0 if the map
  // never stacks so many.
  int deadly_depth = 0;
  bool only_walls_and_bodies = true;  // no edge wraps, and no hazard is deadly
  Layout grid;
  Layout lanes;
  NeighbourWindow window;
  int grid_size = 0;                                    // bytes in use, a multiple of 16
  std::array<std::uint8_t, grid_bytes> empty_grid{};    // only the wall
  std::array<Cell, grid_bytes> cell_of{};               // by spot of the grid
  std::array<std::int16_t, max_cells> spot_by_index{};  // of the grid, by y * width + x
  std::array<int, 4> left_edge{};                       // for a batch, a bit for each y * width + x
  std::array<int, 4> right_edge{};
  // What `beside_wrapping` gives, by spot of the grid and move.
  std::array<std::array<std::uint16_t, 4>, grid_bytes> wrapped_neighbours{};
  FixedVector<StartPlace, max_snakes> start_places;  // in groups of four; none if starts are random
  FixedVector<FixedVector<Cell, 4>, 4> start_groups;  // of a map that has its own
  FixedVector<Cell, max_food_points> food_points;
  // One or more layouts of equal length, one after the other. Each match starts with one of them.
  FixedVector<Cell, max_cells> start_hazards;
  int hazard_layouts = 1;
};

// The turn is a template over the type of its config. In Config, the flags of the rulesets are
// variables. In this base of it they are constants, so the compiler drops the other rulesets from
// the turn. `play_turn` passes a Config as its base whenever `plain` says that the two agree.
struct PlainConfig : Setup {
  static constexpr bool wrapped = false;
  static constexpr bool constrictor = false;
  static constexpr bool royale = false;
};

struct Config : PlainConfig {
  bool wrapped = false;
  bool constrictor = false;
  bool royale = false;    // by ruleset or by map
  bool map_acts = false;  // see map_turn.h
  bool plain = true;      // none of those
};

constexpr bool on_board(const Settings& settings, Cell cell) {
  return cell.x >= 0 && cell.x < settings.width && cell.y >= 0 && cell.y < settings.height;
}

Problem prepare(Config& config, int seats);

}  // namespace agon::battlesnake
