#pragma once

#include <optional>

#include "replay/scenes/props.h"

// What the two snake games share.
namespace agon::scenes {

const render::Art& snake_shapes();

// Everything that stands on the board is in this layer, so that near things hide far ones.
inline constexpr std::uint8_t standing = above_floor + 2;

// One cell of a snake, and the headings on which the snake entered and left it.
struct Segment {
  render::Point position;
  std::optional<int> entered;  // not known of the tail
  std::optional<int> left;     // the head has not left
};

// A head that is all of its snake looks along `facing`.
void add_segment(Scene& scene, const Segment& segment, int facing, Colour colour);

}  // namespace agon::scenes
