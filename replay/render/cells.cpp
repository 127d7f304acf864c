#include "replay/render/cells.h"

#include "replay/render/geometry.h"

namespace agon::render {
namespace {

struct Range {
  int start;
  int end;
};

// The characters nearest to a stretch of the scene, at `per_cell` of them to a grid cell.
Range covered(int centre, int scale, int per_cell) {
  const int count = std::max(1, scale / full_scale) * per_cell;
  const std::int64_t edge = std::int64_t{centre} * per_cell - std::int64_t{count} * cell_size / 2;
  const int start = static_cast<int>(floor_divide(edge + cell_size / 2, cell_size));
  return {start, start + count};
}

}  // namespace

CharacterCells character_cells(const Scene& scene) {
  CharacterCells text{scene.grid.columns * scene.grid.characters, scene.grid.rows};
  text.cells.resize(static_cast<std::size_t>(text.columns) * text.rows);
  std::vector<Object> objects(scene.objects().begin(), scene.objects().end());
  std::ranges::stable_sort(objects, {}, &Object::layer);
  for (const Object& object : objects) {
    const Glyph& glyph = object.shape->glyphs[(object.heading + 32) / 64 % 4];
    if (glyph.text.empty()) continue;
    const Range across = covered(object.position.x, object.scale.x, scene.grid.characters);
    const Range down = covered(object.position.y, object.scale.y, 1);
    for (int y = std::max(down.start, 0); y < std::min(down.end, text.rows); ++y) {
      for (int x = std::max(across.start, 0); x < std::min(across.end, text.columns); ++x) {
        const char character = glyph.text[(x - across.start) % glyph.text.size()];
        CharacterCell& cell = text.cells[y * text.columns + x];
        // Plain text on a filled cell leaves the fill, as with the number on a fruit.
        const bool keeps_fill = cell.filled && !glyph.filled;
        cell = {character, keeps_fill ? cell.colour : object.colour, cell.filled || glyph.filled};
      }
    }
  }
  return text;
}

}  // namespace agon::render
