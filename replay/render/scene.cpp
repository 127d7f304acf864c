#include "replay/render/scene.h"

namespace agon::render {

Colour seat_colour(int seat) {
  // The hues of Okabe and Ito's palette, moved to colours that a GIF holds exactly.
  constexpr std::array hues{rgb(0x66CCFF), rgb(0xFF9900), rgb(0x00CC99), rgb(0xFF99CC),
                            rgb(0xFFFF66), rgb(0x3366FF), rgb(0xCC3300), rgb(0xFFFFFF)};
  const Colour hue = hues[seat % hues.size()];
  const bool repeat = seat / hues.size() % 2 == 1;
  return repeat ? Paint{.fixed = rgb(0x333333), .own_percent = 55}.on(hue) : hue;
}

Camera Camera::leaning() const {
  Camera camera = *this;
  camera.tilt = 32;
  // The far side shrinks, so the picture grows to make up for it, and it is flatter.
  camera.natural_size = {natural_size.width * 5 / 4, natural_size.height * 7 / 8};
  return camera;
}

void Scene::clear() {
  static_cast<Stage&>(*this) = {};
  count_ = 0;
  dropped_faces_ = 0;
}

void Scene::set_board(Grid board, int pixels_per_cell) {
  grid = board;
  // Half a cell of margin on every side leaves room for a rim.
  const Size size{(board.columns + 1) * pixels_per_cell, (board.rows + 1) * pixels_per_cell};
  overhead = {.target = {board.columns * cell_size / 2, board.rows * cell_size / 2},
              .width = (board.columns + 1) * cell_size,
              .height = (board.rows + 1) * cell_size,
              .natural_size = size};
  tilted = overhead.leaning();
}

void Scene::add(const Object& object) {
  if (count_ < storage_.size()) {
    storage_[count_++] = object;
  } else {
    dropped_faces_ += std::ssize(object.shape->faces);
  }
}

}  // namespace agon::render
