#include "sim/snake/snake.h"

#include "replay/scenes/scenes.h"
#include "replay/scenes/snakes.h"

namespace agon {
namespace {

using namespace scenes;

constexpr int heading_of(snake::Direction direction) { return (index_of(direction) + 3) % 4 * 64; }

void add_tile(Scene& scene, snake::Tile tile, render::Point position) {
  const auto add = [&](std::string_view shape, Colour colour) {
    scene.add({&snake_shapes()[shape], position, colour, standing});
  };
  if (snake::is_wall(tile)) {
    add("wall", rgb(0xA0A0AC));
  } else if (snake::is_remains(tile)) {
    add("crumb", rgb(0xE0D8B0));
  } else if (tile == snake::magic_tile) {
    add("star", rgb(0xFFE040));
  } else if (snake::is_fruit(tile)) {
    add("fruit", rgb(0xF03030));
    position.z = cell_size * 3 / 4;
    add_number(scene, tile, {.position = position, .layer = standing + 2, .scale = scaled(384)});
  }
}

void add_snake(Scene& scene, const snake::Board& board, const snake::Torus& torus, int seat) {
  const snake::Player& player = board.snakes[seat];
  render::SeatCaption& caption = scene.seats[seat];
  caption.out = player.status != snake::Status::alive;
  if (caption.out) {
    caption.note = name_of(player.status);
  } else {
    write(caption.note, "length {}", player.length);
  }
  std::optional<int> entered;
  for_each_body_cell(board, torus, player, [&](Cell cell) {
    Segment segment{cell_centre(cell.x, cell.y), entered};
    if (cell != player.head) segment.left = entered = heading_of(snake::link_of(board[cell]));
    add_segment(scene, segment, heading_of(player.direction), caption.colour);
  });
}

}  // namespace

void snake_scene(const Simulation& simulation, int /*seat*/, Scene& scene) {
  const auto& config = simulation.config().as<Snake::Config>();
  const auto& board = simulation.view(0).as<Snake::View>();
  scene.set_board({config.width, config.height}, config.width < 40 ? 32 : 16);
  add_floor(scene);
  for (int y = 0; y < config.height; ++y) {
    for (int x = 0; x < config.width; ++x) add_tile(scene, board.grid[y][x], cell_centre(x, y));
  }
  for (int seat = 0; seat < board.snakes.size(); ++seat) add_snake(scene, board, config.torus, seat);
}

}  // namespace agon
