#pragma once

#include <vector>

#include "runtime/scene.h"

namespace agon::render {

struct CharacterCell {
  char character = ' ';
  Colour colour;
  bool filled = false;  // the colour goes behind the character

  constexpr bool operator==(const CharacterCell&) const = default;
};

// A scene's grid as text, for a terminal.
struct CharacterCells {
  int columns = 0;
  int rows = 0;
  std::vector<CharacterCell> cells;

  [[nodiscard]] const CharacterCell& at(int column, int row) const {
    return cells[row * columns + column];
  }
};

// Writes each object's glyph across the cells that it covers, by rising layer. An object covers
// a grid cell for each whole `full_scale`, and at least one. A scene with no grid gives no cells.
CharacterCells character_cells(const Scene& scene);

}  // namespace agon::render
