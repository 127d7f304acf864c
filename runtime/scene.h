#pragma once

#include <span>

#include "runtime/shape.h"
#include "sim/core/containers.h"
#include "sim/core/seats.h"

// What a game says to draw: plain data, which the engine in replay/render/ turns into pictures.
namespace agon::render {

inline constexpr int full_scale = 256;
inline constexpr int default_max_objects = 16384;

struct Object {
  const Shape* shape = nullptr;
  Point position;
  Colour colour{255, 255, 255};
  std::uint8_t layer = 0;    // higher layers are drawn later, whatever their depth
  std::uint8_t heading = 0;  // 0 is up and 64 is right
  Point scale{full_scale, full_scale, full_scale};  // positive, along the shape's own axes

  constexpr bool operator==(const Object&) const = default;
};

struct Size {
  int width = 0;
  int height = 0;
};

// Keeps a rectangle of the ground in view, as large as the frame allows. Angles are 256 a turn.
struct Camera {
  Point target;  // the middle of the rectangle
  int width = cell_size;
  int height = cell_size;
  Size natural_size{640, 640};  // pixels at which the picture looks its best
  int heading = 0;              // the direction that is up in the frame
  int tilt = 0;                 // moves the eye from overhead towards the bottom of the frame
  int swing = 0;                // moves it towards the right

  // The usual 3D look at the same rectangle.
  [[nodiscard]] Camera leaning() const;
};

// A board of cells, whose top left corner is at (0, 0). A scene without one has no columns.
struct Grid {
  int columns = 0;
  int rows = 0;
  int characters = 1;  // how wide a cell is in a terminal
};

// What goes beside a seat's name and score.
struct SeatCaption {
  Colour colour;
  FixedString<28> note;  // such as "health 87"
  bool out = false;      // dead for now, or for good
};

// Sixteen colours that stay apart with the common kinds of colour blindness, and then repeat.
Colour seat_colour(int seat);

// Everything in a scene but its objects.
struct Stage {
  Camera overhead;  // for the `ortho` core, which ignores tilt and swing
  Camera tilted;    // for the `persp` core
  Colour background;
  std::uint8_t ambient = 120;
  Point light{-7373, 1966, 14498};  // towards the light, of length `unit`
  Grid grid;
  FixedString<60> status;  // such as "level 2"
  FixedVector<SeatCaption, seat_limit> seats;

  // How brightly a surface is lit, from `ambient` to 255.
  [[nodiscard]] constexpr std::uint8_t intensity(Point normal) const {
    const std::int64_t product = std::int64_t{normal.x} * light.x +
                                 std::int64_t{normal.y} * light.y +
                                 std::int64_t{normal.z} * light.z;
    const std::int64_t facing = std::clamp<std::int64_t>(product / unit, 0, unit);
    return static_cast<std::uint8_t>(ambient + (255 - ambient) * facing / unit);
  }
};

class Scene : public Stage {
 public:
  // An app has a scene of its own. Without an app, pass a vector of `default_max_objects`.
  explicit Scene(std::span<Object> storage) : storage_(storage) {}

  void clear();

  // Sets the grid and both cameras.
  void set_board(Grid board, int pixels_per_cell);

  // An object that does not fit is dropped, and its faces are counted.
  void add(const Object& object);

  // Takes out every object of this colour.
  void remove(Colour colour);

  [[nodiscard]] std::span<const Object> objects() const { return storage_.first(count_); }
  [[nodiscard]] std::int64_t dropped_faces() const { return dropped_faces_; }

  // Pixels along the shorter side of the picture, so that a map can enlarge its symbols when
  // there are few. An app keeps it up to date, and `clear` leaves it.
  int resolution = 640;

 private:
  std::span<Object> storage_;
  std::size_t count_ = 0;
  std::int64_t dropped_faces_ = 0;
};

constexpr Point cell_centre(int column, int row) {
  return {column * cell_size + cell_size / 2, row * cell_size + cell_size / 2, 0};
}

}  // namespace agon::render
