#pragma once

#include <string>
#include <vector>

#include "replay/render/frame_buffer.h"
#include "runtime/game.h"
#include "runtime/scene.h"

namespace agon {

// The band of names and scores across the top of a picture. Give its height to the app as
// `top_margin`, and draw it after `realize_frame`.
class Header {
 public:
  Header(std::vector<std::string> names, int width);

  [[nodiscard]] int height() const { return (rows_ + 1) * line_height() + 2 * margin(); }

  void draw(const render::FrameBuffer& buffer, const render::Scene& scene,
            const Simulation& simulation, int tick) const;

 private:
  [[nodiscard]] int margin() const { return 4 * scale_; }
  [[nodiscard]] int line_height() const { return 12 * scale_; }
  void draw_seat(const render::FrameBuffer& buffer, int seat, const render::SeatCaption& caption,
                 std::int64_t score) const;

  std::vector<std::string> names_;
  int name_length_ = 0;  // in characters, as is the next
  int entry_length_ = 0;
  int scale_ = 1;
  int columns_ = 1;
  int rows_ = 1;
};

}  // namespace agon
