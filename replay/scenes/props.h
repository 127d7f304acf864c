#pragma once

#include <fmt/format.h>

#include "replay/render/art.h"
#include "runtime/scene.h"
#include "sim/core/cell.h"

// Pieces that the scenes of several games are made of.
namespace agon::scenes {

using render::cell_centre;
using render::cell_size;
using render::Colour;
using render::full_scale;
using render::rgb;
using render::Scene;
using render::Shape;

inline constexpr Colour night = rgb(0x0C0E16);

// "square", "slab" and "disc", and the pieces "pawn", "coin" and "block".
const render::Art& basic_shapes();

constexpr render::Point scaled(int scale) { return {scale, scale, scale}; }

// A tiled floor under the scene's grid, in the layers below `above_floor`.
inline constexpr std::uint8_t above_floor = 4;
void add_floor(Scene& scene);

// These two are enough to draw a game on a grid. The first sets the grid and the cameras, and adds
// the floor. The second puts one of the basic shapes on it.
void add_board(Scene& scene, int columns, int rows);
void add_piece(Scene& scene, std::string_view shape, Cell cell, Colour colour);

// Digits centred on the position of `like`. At full scale, each of their pixels is a sixteenth of
// a cell. The number is not negative.
void add_number(Scene& scene, int number, render::Object like);

template <int Capacity, class... Args>
void write(FixedString<Capacity>& text, fmt::format_string<Args...> format, Args&&... args) {
  const auto written =
      fmt::format_to_n(text.begin(), Capacity, format, std::forward<Args>(args)...);
  text.resize_for_overwrite(static_cast<int>(written.out - text.begin()));
}

}  // namespace agon::scenes
