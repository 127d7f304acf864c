#include "games/burger/parts.h"
#include "replay/scenes/props.h"
#include "replay/scenes/scenes.h"
#include "sim/burger/burger.h"

namespace agon {
namespace {

using namespace scenes;
using burger::EnemyState;

constexpr int pixel = cell_size / 16;  // of a sprite
constexpr int floor_top = 5 * pixel;   // below the middle of a tile
constexpr int dying_ticks = 20;

// A sprite takes two layers, and each walker has its own, so that those who meet do not mingle.
enum BurgerLayer : std::uint8_t {
  ladders = 2,
  floors = 4,
  plates = 6,
  slices = 8,
  treats = 12,
  enemies = 14,
  chef = enemies + 2 * burger::enemy_limit,
  effects = chef + 2,
};

const Shape* burger_shape(std::string_view name) {
  static const render::Art art = render::load_art(
#include "games/burger/burger.art.inc"
      , "burger.art");
  return &art[name];
}

render::Point place(burger::Point at, int lower_by, int z) {
  constexpr int per_px = cell_size / burger::tile_px;
  return {at.x * per_px + cell_size / 2, at.y * per_px + cell_size / 2 + lower_by, z};
}

render::Point place(int column, int row, int lower_by) {
  return place(burger::point_of(cell_at(column, row)), lower_by, 0);
}

void add_level(Scene& scene, const burger::Level& level) {
  for (int y = 0; y < burger::level_height; ++y) {
    for (int x = 0; x < burger::level_width; ++x) {
      // A ladder reaches from one floor's surface to the next.
      if (level.ladder(x, y) && level.ladder(x, y - 1)) {
        scene.add({burger_shape("ladder"), place(x, y, floor_top - cell_size / 2), rgb(0x9999CC),
                   ladders});
      }
      if (!level.floor(x, y) || level.floor(x - 1, y)) continue;
      int length = 1;
      while (level.floor(x + length, y)) ++length;
      render::Point middle = place(x, y, floor_top + 3 * pixel / 2);
      middle.x += (length - 1) * cell_size / 2;
      scene.add({burger_shape("floor"),
                 middle,
                 rgb(0x6699FF),
                 floors,
                 0,
                 {length * full_scale, full_scale, full_scale}});
    }
  }
  for (const burger::Column& column : level.columns) {
    for (int part = 0; part < burger::segments; ++part) {
      const bool end = part == 0 || part == burger::segments - 1;
      const auto name = !end ? "plate-middle" : part == 0 ? "plate-left" : "plate-right";
      scene.add({burger_shape(name), place(column.x + part, column.plate, floor_top + pixel),
                 rgb(0xFFFFFF), plates});
    }
  }
}

// `pile` is how many slices lie under it on its plate.
void add_slice(Scene& scene, const burger::Slice& slice, int pile) {
  constexpr std::array terminal_colours{rgb(0xFF9933), rgb(0x66FF66), rgb(0xFF3333),
                                        rgb(0xFFFF66), rgb(0xAA5500), rgb(0xFF9933)};
  constexpr std::array<std::string_view, burger::segments> parts{"left", "middle", "middle",
                                                                 "right"};
  const Colour colour = terminal_colours[static_cast<int>(slice.kind)];
  for (int part = 0; part < burger::segments; ++part) {
    const int sag = slice.pressed[part] ? 3 * pixel : 0;
    render::Point position =
        place(slice.at, floor_top - 7 * pixel / 2 + sag - pile * 5 * pixel, 60);
    position.x += part * cell_size;
    FixedString<24> name;
    write(name, "{}-{}", name_of(slice.kind), parts[part]);
    scene.add({burger_shape(name.text()), position, colour, slices});
    if (sag > 0) scene.add({burger_shape("trodden"), position, colour, slices});
  }
}

void add_slices(Scene& scene, const burger::View& view) {
  std::array<int, burger::column_limit> piles{};
  for (int index = view.slices.size() - 1; index >= 0; --index) {
    const burger::Slice& slice = view.slices[index];
    add_slice(scene, slice, slice.state == burger::SliceState::served ? piles[slice.column]++ : 0);
  }
}

struct Figure {
  std::string_view name;
  burger::Point at;
  Colour colour;
  int layer = 0;
  int height = full_scale;  // less while it is being crushed
};

void add_figure(Scene& scene, const Figure& figure) {
  const auto add = [&](std::string_view name, int above_feet) {
    const int lift = above_feet * figure.height / full_scale;
    scene.add({burger_shape(name),
               place(figure.at, floor_top - lift, 160),
               figure.colour,
               static_cast<std::uint8_t>(figure.layer),
               0,
               {full_scale, figure.height, full_scale}});
  };
  // The legs follow the ground covered, so they stop when the walker does.
  add((figure.at.x + figure.at.y) / 12 % 2 == 0 ? "standing" : "striding", 3 * pixel / 2);
  add(figure.name, 12 * pixel);
}

void add_enemies(Scene& scene, const burger::View& view) {
  constexpr std::array colours{rgb(0xFF6633), rgb(0x00CC99), rgb(0xFFFFFF)};
  for (int slot = 0; slot < view.enemies.size(); ++slot) {
    const burger::Enemy& enemy = view.enemies[slot];
    Figure figure{name_of(enemy.kind), enemy.at, colours[static_cast<int>(enemy.kind)],
                  enemies + 2 * slot};
    if (enemy.steered) figure.colour = scene.seats[1 - view.chef_seat].colour;
    if (enemy.state == EnemyState::away) {
      const int left = enemy.timer - (burger::recovery_ticks - dying_ticks);
      if (!enemy.crushed || left <= 0) continue;
      figure.height = full_scale * (left + 4) / (2 * dying_ticks);
    }
    add_figure(scene, figure);
    if (enemy.state == EnemyState::stunned) {
      scene.add({burger_shape("dizzy"), place(enemy.at, -18 * pixel, 200), rgb(0xFFFF66), effects});
    }
  }
}

}  // namespace

void burger_scene(const Simulation& simulation, int /*seat*/, Scene& scene) {
  const auto& view = simulation.view(0).as<burger::View>();
  scene.set_board({burger::level_width, burger::level_height, 2}, burger::tile_px);
  // The level stands upright, so the 3D camera looks from above and to one side.
  scene.tilted.tilt = -13;
  scene.tilted.swing = 13;
  scene.tilted.natural_size = {960, 680};
  scene.light = render::direction_of(2, -8, 3);
  scene.background = night;
  write(scene.status, "level {} {}  time {}", view.level_number, view.level.name.text(),
        view.ticks_left);
  for (render::SeatCaption& each : scene.seats) each.note = {"egg"};
  render::SeatCaption& caption = scene.seats[view.chef_seat];
  write(caption.note, "lives {} pepper {}", view.lives, view.peppers);
  caption.out = view.lives == 0;

  add_level(scene, view.level);
  add_slices(scene, view);
  if (view.treat)
    scene.add(
        {burger_shape("treat"), place(view.treat->at, -3 * pixel, 120), rgb(0xFF99CC), treats});
  add_enemies(scene, view);
  add_figure(scene, {"chef", view.chef.at, caption.colour, chef});
  if (view.cloud) {
    scene.add({burger_shape("pepper"), place(view.cloud->at, -3 * pixel - pixel / 2, 240),
               rgb(0xCCCCCC), effects, static_cast<std::uint8_t>(view.cloud->timer / 2 % 2 * 128)});
  }
}

}  // namespace agon
