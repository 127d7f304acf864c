#include "games/battlesnake/parts.h"
#include "replay/scenes/scenes.h"
#include "replay/scenes/snakes.h"
#include "sim/battlesnake/battlesnake.h"

namespace agon {

void battlesnake_scene(const Simulation& simulation, int /*seat*/, render::Scene& scene) {
  using namespace scenes;
  const auto& config = simulation.config().as<Battlesnake::Config>();
  const auto& state = simulation.snapshot().as<Battlesnake::Snapshot>();
  const int longer_side = std::max(config.width, config.height);
  scene.set_board({config.width, config.height, 2}, longer_side <= 7    ? 64
                                                    : longer_side <= 13 ? 48
                                                                        : 32);
  scene.status = name_of(config.ruleset);
  add_floor(scene);

  const SnakeBoard board{scene, Rows::upwards};
  for (int index = 0; index < state.hazards.size(); ++index) {
    const Cell cell = state.hazards[index];
    if (index > 0 && state.hazards[index - 1] == cell) continue;
    scene.add({&snake_shapes()["hazard"], board.place(cell), rgb(0x8840B0), above_floor});
  }
  for (const Cell cell : state.food) board.add("apple", cell, rgb(0xF03030));
  for (int seat = 0; seat < state.snakes.size(); ++seat) {
    const battlesnake::ListedSnake& snake = state.snakes[seat];
    render::SeatCaption& caption = scene.seats[seat];
    caption.out = snake.body.empty();
    if (caption.out) {
      caption.note = name_of(snake.eliminated);
    } else {
      write(caption.note, "length {} health {}", snake.body.size(), snake.health);
    }
    board.add_snake(snake.body, caption.colour, /*facing=*/0);
  }
}

}  // namespace agon
