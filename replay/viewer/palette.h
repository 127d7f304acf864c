#pragma once

#include "runtime/shape.h"

namespace agon::viewer {

// The nearest colour that a terminal with `count` of them has.
int palette_index(render::Colour colour, int count);

constexpr int brightness(render::Colour colour) {
  return (3 * colour.r + 6 * colour.g + colour.b) / 10;
}
constexpr bool is_light(render::Colour colour) { return brightness(colour) >= 70; }

// Black or white, whichever reads better on the colour.
constexpr render::Colour text_on(render::Colour colour) {
  return render::rgb(brightness(colour) >= 120 ? 0x000000 : 0xFFFFFF);
}

}  // namespace agon::viewer
