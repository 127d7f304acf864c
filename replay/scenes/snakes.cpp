#include "replay/scenes/snakes.h"

#include <optional>

namespace agon::scenes {
namespace {

// Between neighbouring cells. A longer way is a step in the other direction, over an edge.
int heading_between(render::Point from, render::Point to) {
  const int gap = to.x - from.x + to.y - from.y;
  const bool rising = (gap > 0) == (std::abs(gap) == cell_size);
  if (from.y == to.y) return rising ? 64 : 192;
  return rising ? 128 : 0;
}

}  // namespace

const render::Art& snake_shapes() {
  static const render::Art art = render::load_art(
#include "replay/scenes/art/snakes.art.inc"
      , "snakes.art");
  return art;
}

render::Point SnakeBoard::place(Cell cell) const {
  return cell_centre(cell.x, rows == Rows::upwards ? scene.grid.rows - 1 - cell.y : cell.y);
}

void SnakeBoard::add(std::string_view shape, Cell cell, Colour colour, int heading) const {
  scene.add(
      {&snake_shapes()[shape], place(cell), colour, standing, static_cast<std::uint8_t>(heading)});
}

void SnakeBoard::add_snake(std::span<const Cell> body, Colour colour, int facing) const {
  // The headings on which the snake entered and left each cell in turn.
  std::optional<int> left;
  for (std::size_t index = 0; index < body.size(); ++index) {
    const Cell cell = body[index];
    const bool last = index + 1 == body.size();
    if (!last && body[index + 1] == cell) continue;
    const int entered = last ? facing : heading_between(place(body[index + 1]), place(cell));
    if (!left) {
      if (last) add("nape", cell, colour, entered);
      add("head", cell, colour, entered);
    } else if (last) {
      add("tail", cell, colour, *left);
    } else if ((*left - entered) % 128 == 0) {
      add("body", cell, colour, entered);
    } else {
      const bool turns_right = ((*left - entered) & 255) == 64;
      add("bend", cell, colour, turns_right ? entered : entered + 64);
    }
    left = entered;
  }
}

}  // namespace agon::scenes
