#include <utility>

#include "games/battlesnake/parts.h"
#include "replay/scenes/scenes.h"
#include "replay/scenes/snakes.h"
#include "sim/battlesnake/battlesnake.h"

namespace agon {
namespace {

// A hazard that kills at any health is a wall, and one that heals is green. Deeper ones are redder.
void add_hazards(const scenes::SnakeBoard& board, const Battlesnake::Config& config,
                 const Battlesnake::Snapshot& state) {
  using namespace scenes;
  constexpr std::array by_depth{0x8840B0, 0xA440A8, 0xBC4098, 0xD04080, 0xE04868};
  for (const Cell* first = state.hazards.begin(); first != state.hazards.end();) {
    const Cell cell = *first;
    const Cell* end = std::find_if(first, state.hazards.end(), [&](Cell c) { return c != cell; });
    const std::ptrdiff_t depth = end - std::exchange(first, end);
    // A wall would hide whatever lies on its cell.
    const auto lies_here = [&](const auto& snake) {
      return std::ranges::count(snake.body, cell) > 0;
    };
    if (config.deadly_depth != 0 && depth >= config.deadly_depth &&
        std::ranges::count(state.food, cell) == 0 &&
        std::ranges::none_of(state.snakes, lies_here)) {
      board.add("wall", cell, rgb(0x9088A8));
      continue;
    }
    const int colour = config.hazard_damage < 0
                           ? 0x30B070
                           : by_depth[std::min<std::ptrdiff_t>(depth, by_depth.size()) - 1];
    board.scene.add({&snake_shapes()["hazard"], board.place(cell), rgb(colour), above_floor});
  }
}

}  // namespace

void battlesnake_scene(const Simulation& simulation, int /*seat*/, render::Scene& scene) {
  using namespace scenes;
  const auto& config = simulation.config().as<Battlesnake::Config>();
  const auto& state = simulation.snapshot().as<Battlesnake::Snapshot>();
  const int longer_side = std::max(config.width, config.height);
  scene.set_board({config.width, config.height, 2}, longer_side <= 7    ? 64
                                                    : longer_side <= 13 ? 48
                                                                        : 32);
  scene.status = name_of(config.ruleset);
  if (config.map != battlesnake::Map::standard) {
    write(scene.status, "{} on {}", name_of(config.ruleset), name_of(config.map));
  }
  add_floor(scene);

  const SnakeBoard board{scene, Rows::upwards};
  add_hazards(board, config, state);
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
