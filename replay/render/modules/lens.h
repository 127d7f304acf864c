#pragma once

#include "replay/render/frame.h"
#include "replay/render/geometry.h"

// A lens takes points of the world to the view, and from there to the screen.
namespace agon::render {

// The core works in fractions of a scene unit, so that small and turned shapes keep their form.
inline constexpr int fine = 16;

struct FinePoint {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t z = 0;  // in the view, the distance in front of the eye
};

class Lens {
 protected:
  Lens(const Camera& camera, Rectangle area)
      : camera_(camera),
        width_(std::int64_t{fine} * std::max(camera.width, 1)),
        height_(std::int64_t{fine} * std::max(camera.height, 1)),
        origin_x_(std::int64_t{subpixels} * (2 * area.x + area.width) / 2),
        origin_y_(std::int64_t{subpixels} * (2 * area.y + area.height) / 2) {}

  [[nodiscard]] FinePoint from_target(FinePoint point) const {
    point.x -= std::int64_t{fine} * camera_.target.x;
    point.y -= std::int64_t{fine} * camera_.target.y;
    point.z -= std::int64_t{fine} * camera_.target.z;
    if (camera_.heading != 0) turn(point.x, point.y, -camera_.heading);
    return point;
  }

  [[nodiscard]] ScreenVertex on_screen(FinePoint point, std::int64_t times,
                                       std::int64_t over) const {
    // Far beyond any frame, and small enough that products of positions fit in 64 bits.
    constexpr std::int64_t limit = 1 << 26;
    const auto place = [&](std::int64_t origin, std::int64_t offset) {
      const std::int64_t position = origin + floor_divide(offset * times + over / 2, over);
      return static_cast<std::int32_t>(std::clamp(position, -limit, limit));
    };
    return {place(origin_x_, point.x), place(origin_y_, point.y)};
  }

  Camera camera_;
  std::int64_t width_;
  std::int64_t height_;
  std::int64_t origin_x_;
  std::int64_t origin_y_;
};

class Orthographic : Lens {
 public:
  Orthographic(const Scene& scene, Rectangle area) : Lens(scene.overhead, area) {
    const bool wide = area.width * height_ <= area.height * width_;
    times_ = std::int64_t{subpixels} * (wide ? area.width : area.height);
    over_ = wide ? width_ : height_;
  }

  [[nodiscard]] static std::int64_t nearest() { return 0; }

  [[nodiscard]] FinePoint view(FinePoint world) const {
    constexpr int eye_height = 32 * cell_size * fine;
    const FinePoint point = from_target(world);
    return {point.x, point.y, eye_height - point.z};
  }
  [[nodiscard]] ScreenVertex project(FinePoint point) const {
    return on_screen(point, times_, over_);
  }

 private:
  std::int64_t times_;
  std::int64_t over_;
};

class Perspective : Lens {
 public:
  // Finds the focal length and the centre at which the camera's rectangle just fills the frame.
  Perspective(const Scene& scene, Rectangle area)
      : Lens(scene.tilted, area), distance_(std::max(width_ * 9 / 10, height_ * 3 / 2)) {
    FinePoint low{unit, unit};
    FinePoint high{-unit, -unit};
    for (int corner = 0; corner < 4; ++corner) {
      const FinePoint point =
          from_eye({(corner % 2 * 2 - 1) * width_ / 2, (corner / 2 * 2 - 1) * height_ / 2});
      const std::int64_t x = point.x * unit / point.z;
      const std::int64_t y = point.y * unit / point.z;
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x), std::max(high.y, y)};
    }
    constexpr std::int64_t filled = std::int64_t{subpixels} * unit * 94 / 100;
    focal_ = std::min(filled * area.width / (high.x - low.x + 1),
                      filled * area.height / (high.y - low.y + 1));
    focal_ = std::min<std::int64_t>(focal_, 1 << 24);
    origin_x_ -= (low.x + high.x) / 2 * focal_ / unit;
    origin_y_ -= (low.y + high.y) / 2 * focal_ / unit;
  }

  [[nodiscard]] std::int64_t nearest() const { return distance_ / 16; }

  [[nodiscard]] FinePoint view(FinePoint world) const { return from_eye(from_target(world)); }
  [[nodiscard]] ScreenVertex project(FinePoint point) const {
    return on_screen(point, focal_, point.z);
  }

 private:
  [[nodiscard]] FinePoint from_eye(FinePoint point) const {
    turn(point.x, point.z, camera_.swing);
    turn(point.y, point.z, camera_.tilt);
    return {point.x, point.y, distance_ - point.z};
  }

  std::int64_t distance_;
  std::int64_t focal_;
};

}  // namespace agon::render
