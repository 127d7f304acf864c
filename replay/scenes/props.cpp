#include "replay/scenes/props.h"

#include "replay/render/text.h"

namespace agon::scenes {
namespace {

constexpr int digit_pixel = cell_size / 16;

// The font's digits as sprites.
render::Art make_digits() {
  std::string text = "ink # 100%\n";
  for (char digit = '0'; digit <= '9'; ++digit) {
    text += fmt::format("shape digit-{0}\nglyph plain {0}\nsprite {1} 0", digit, digit_pixel);
    for (int y = 0; y < render::character_height - 1; ++y) {
      text += "\n|";
      for (int x = 0; x < render::character_width - 1; ++x) {
        text += render::font_pixel(digit, x, y) ? '#' : '.';
      }
    }
    text += '\n';
  }
  return render::load_art(text, "digits");
}

}  // namespace

const render::Art& basic_shapes() {
  static const render::Art art = render::load_art(
#include "replay/scenes/art/board.art.inc"
      , "board.art");
  return art;
}

void add_floor(Scene& scene) {
  // A GIF has few dark colours: these become its navy and its slate.
  constexpr Colour ground = rgb(0x141930);
  constexpr Colour lines = rgb(0x232A4E);
  constexpr int line_width = cell_size / 16;
  const Shape* square = &basic_shapes()["square"];
  const int width = scene.grid.columns * cell_size;
  const int height = scene.grid.rows * cell_size;
  const render::Point middle{width / 2, height / 2};
  const int rim = cell_size / 2;
  scene.background = night;
  scene.add({&basic_shapes()["slab"],
             middle,
             rgb(0x5A64A0),
             0,
             0,
             {width + rim, height + rim, std::max(width / 40, full_scale)}});
  scene.add({square, middle, ground, 1, 0, {width, height, 1}});
  // With few pixels to a cell, the lines would break up into specks.
  if (scene.resolution < 10 * std::min(scene.grid.columns, scene.grid.rows)) return;
  for (int x = cell_size; x < width; x += cell_size) {
    scene.add({square, {x, middle.y}, lines, 2, 0, {line_width, height, 1}});
  }
  for (int y = cell_size; y < height; y += cell_size) {
    scene.add({square, {middle.x, y}, lines, 2, 0, {width, line_width, 1}});
  }
}

void add_board(Scene& scene, int columns, int rows) {
  // Two characters make a square cell, if a terminal of 80 columns has room for them.
  scene.set_board({columns, rows, columns < 40 ? 2 : 1},
                  std::clamp(960 / (std::max(columns, rows) + 1), 8, 48));
  add_floor(scene);
}

void add_piece(Scene& scene, std::string_view shape, Cell cell, Colour colour) {
  scene.add({&basic_shapes()[shape], cell_centre(cell.x, cell.y), colour, above_floor});
}

void add_number(Scene& scene, int number, render::Object like) {
  static const render::Art digits = make_digits();
  const fmt::format_int text(number);
  const int step = render::character_width * digit_pixel * like.scale.x / full_scale;
  like.position.x -= step * (static_cast<int>(text.size()) - 1) / 2;
  for (const char digit : std::string_view(text.data(), text.size())) {
    like.shape = &digits.shapes[digit - '0'];
    scene.add(like);
    like.position.x += step;
  }
}

}  // namespace agon::scenes
