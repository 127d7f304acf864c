#pragma once

#include <deque>
#include <future>
#include <string>

#include "replay/render/frame_buffer.h"

namespace agon::render {

// A looping GIF in the palette of chunky8 buffers. Compressing a frame takes longer than drawing
// it, so frames are compressed side by side; the bytes do not depend on how many.
class GifEncoder {
 public:
  // All frames must be of one size.
  void add_frame(const FrameBuffer& buffer, int hundredths_of_a_second);
  [[nodiscard]] bool empty() const { return shown_.empty(); }
  // The whole file.
  std::string finish() &&;

 private:
  void collect_until(std::size_t left);

  std::vector<std::uint8_t> shown_;
  std::deque<std::future<std::string>> compressing_;
  std::string bytes_;
};

}  // namespace agon::render
