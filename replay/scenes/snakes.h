#pragma once

#include "replay/scenes/props.h"

// What the two snake games share.
namespace agon::scenes {

const render::Art& snake_shapes();

// Everything that stands on the board is in this layer, so that near things hide far ones.
inline constexpr std::uint8_t standing = above_floor + 2;

// Which way a game's y grows.
enum class Rows { downwards, upwards };

struct SnakeBoard {
  Scene& scene;
  Rows rows;

  [[nodiscard]] render::Point place(Cell cell) const;

  void add(std::string_view shape, Cell cell, Colour colour, int heading = 0) const;

  // The body is head first. It may cross the board's edges, and repeat a cell. A snake of one cell
  // looks along `facing`.
  void add_snake(std::span<const Cell> body, Colour colour, int facing) const;
};

}  // namespace agon::scenes
