#include "runtime/scene.h"

namespace agon::render {

Colour seat_colour(int seat) {
  // A GIF holds each exactly. With protanopia, deuteranopia or tritanopia, as Machado, Oliveira
  // and Fernandes model them, any two are at least about 15 apart in CIELAB, and the first
  // eight 20.
  constexpr std::array<std::uint32_t, 16> colours{
      0x66CCFF, 0xFF9900, 0x00FF99, 0xFF6699, 0xFFFF00, 0x3366FF, 0xCC3300, 0xCCFFFF,
      0x9966CC, 0xCC9966, 0x996666, 0x99CCCC, 0x99FF66, 0x9999CC, 0x009933, 0x6699FF};
  return rgb(colours[seat % colours.size()]);
}

Camera Camera::leaning() const {
  Camera camera = *this;
  camera.tilt = 32;
  // The far side shrinks, so the picture grows to make up for it, and it is flatter.
  camera.natural_size = {natural_size.width * 5 / 4,
                         std::max(natural_size.height * 7 / 8, natural_size.width * 3 / 10)};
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

void Scene::remove(Colour colour) {
  count_ -= std::ranges::remove(storage_.first(count_), colour, &Object::colour).size();
}

void Scene::add(const Object& object) {
  if (count_ < storage_.size()) {
    storage_[count_++] = object;
  } else {
    dropped_faces_ += std::ssize(object.shape->faces);
  }
}

}  // namespace agon::render
