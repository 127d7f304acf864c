#pragma once

#include "sim/snake/torus.h"

namespace agon::snake {

inline constexpr int max_snakes = 10;
inline constexpr int max_fruits = 16;
inline constexpr int max_respawn = 1000;

enum class Layout : std::uint8_t { none, box, random };
constexpr auto names_of(Layout) { return name_list("none", "box", "random"); }

struct Config {
  int width = 78;
  int height = 22;
  int fruits = 0;
  int mfprob = 8;
  int respawn = 20;
  Layout walls = Layout::none;
  int vacant_seats = 0;
  int max_ticks = 2000;

  int seats = 0;
  Torus torus;

  [[nodiscard]] constexpr bool one_life() const { return respawn == 0; }

  static constexpr void fields(auto&& field) {
    field("width", &Config::width, {.min = 12, .max = max_width, .about = "columns of the board"});
    field("height", &Config::height, {.min = 12, .max = max_height, .about = "rows of the board"});
    field("fruits", &Config::fruits,
          {.min = 0, .max = max_fruits, .about = "fruits on the board; 0 is 1 + snakes / 2"});
    field("mfprob", &Config::mfprob,
          {.min = 0, .max = 100, .about = "per cent of fruit that is magic"});
    field("respawn", &Config::respawn,
          {.min = 0, .max = max_respawn, .about = "ticks out after dying; 0 is one life"});
    field("walls", &Config::walls, {.about = "the walls that a match starts with"});
    field("vacant_seats", &Config::vacant_seats,
          {.min = 0, .max = max_snakes, .about = "last seats left free for joining a live game"});
    field("max_ticks", &Config::max_ticks,
          {.min = 1, .max = 100'000, .about = "ticks after which the match ends"});
  }
};

}  // namespace agon::snake
