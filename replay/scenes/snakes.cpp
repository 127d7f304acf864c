#include "replay/scenes/snakes.h"

namespace agon::scenes {

const render::Art& snake_shapes() {
  static const render::Art art = render::load_art(
#include "replay/scenes/art/snakes.art.inc"
      , "snakes.art");
  return art;
}

void add_segment(Scene& scene, const Segment& segment, int facing, Colour colour) {
  const auto add = [&](std::string_view shape, int heading) {
    scene.add({&snake_shapes()[shape], segment.position, colour, standing,
               static_cast<std::uint8_t>(heading)});
  };
  const auto& [position, entered, left] = segment;
  if (!left) {
    if (!entered) add("nape", facing);
    add("head", entered.value_or(facing));
  } else if (!entered) {
    add("tail", *left);
  } else if ((*left - *entered) % 128 == 0) {
    add("body", *left);
  } else {
    const bool turns_right = ((*left - *entered) & 255) == 64;
    add("bend", turns_right ? *entered : *entered + 64);
  }
}

}  // namespace agon::scenes
