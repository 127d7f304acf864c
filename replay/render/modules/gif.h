#pragma once

#include <gif_lib.h>

#include <future>
#include <memory>
#include <string>

#include "replay/render/frame_buffer.h"
#include "runtime/scene.h"

namespace agon::render {

// A looping GIF in the palette of chunky8 buffers. Compressing a frame takes longer than drawing
// it, so that goes on in a thread while the next is drawn.
class GifEncoder {
 public:
  explicit GifEncoder(Size size);
  GifEncoder(const GifEncoder&) = delete;

  void add_frame(const FrameBuffer& buffer, int hundredths_of_a_second);
  // The whole file. Call it once, last.
  std::string finish();

 private:
  struct Closer {
    void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
  };

  Size size_;
  std::vector<std::uint8_t> shown_;
  std::string bytes_;
  std::unique_ptr<GifFileType, Closer> file_;
  std::future<void> compressing_;  // last, so that it is waited for first
};

}  // namespace agon::render
