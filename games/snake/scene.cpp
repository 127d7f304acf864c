#include "games/snake/parts.h"
#include "replay/scenes/scenes.h"
#include "replay/scenes/snakes.h"
#include "sim/snake/snake.h"

namespace agon {

void snake_scene(const Simulation& simulation, int /*seat*/, render::Scene& scene) {
  using namespace scenes;
  const auto& config = simulation.config().as<Snake::Config>();
  const auto& view = simulation.plain_view(0).as<Snake::PlainView>();
  scene.set_board({config.width, config.height}, config.width < 40 ? 32 : 16);
  add_floor(scene);

  const SnakeBoard board{scene, Rows::downwards};
  for (const Cell cell : view.walls) board.add("wall", cell, rgb(0xA0A0AC));
  for (const Cell cell : view.remains) board.add("crumb", cell, rgb(0xE0D8B0));
  for (const auto& [cell, value] : view.fruit) {
    if (value == 0) {
      board.add("star", cell, rgb(0xFFE040));
      continue;
    }
    board.add("fruit", cell, rgb(0xF03030));
    render::Point top = board.place(cell);
    top.z = cell_size * 3 / 4;
    add_number(scene, value, {.position = top, .layer = standing + 2, .scale = scaled(384)});
  }
  for (int seat = 0; seat < view.snakes.size(); ++seat) {
    const snake::ListedSnake& snake = view.snakes[seat];
    render::SeatCaption& caption = scene.seats[seat];
    caption.out = snake.status != snake::Status::alive;
    if (caption.out) {
      caption.note = name_of(snake.status);
    } else {
      write(caption.note, "length {}", snake.body.size());
    }
    board.add_snake(snake.body, caption.colour, (index_of(snake.direction) + 3) % 4 * 64);
  }
}

}  // namespace agon
