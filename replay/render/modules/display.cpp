#include "replay/render/display.h"

#include <png.h>

#include "os/files.h"
#include "replay/render/modules/builtin.h"
#include "replay/render/modules/gif.h"
#include "runtime/error.h"

namespace agon::render {
namespace {

void require_output(const Tags& tags) {
  if (!tags.text(TagId::output).empty()) return;
  throw bad_input("the display '{}' writes files, so it needs an output path.",
                  tags.text(TagId::display));
}

// Keeps the encoded frames in memory, so that the file appears whole or not at all.
class Gif {
 public:
  explicit Gif(const Tags& tags) { require_output(tags); }

  void send(const FrameBuffer& buffer, const Tags& tags) {
    if (!encoder_) {
      path_ = tags.text(TagId::output);
      encoder_ = std::make_unique<GifEncoder>(Size{buffer.width, buffer.height});
    }
    // A GIF counts in hundredths of a second; rounding the total keeps the pace true.
    const std::int64_t before = elapsed_ms_ / 10;
    elapsed_ms_ += tags.number(TagId::frame_ms);
    encoder_->add_frame(buffer, static_cast<int>(elapsed_ms_ / 10 - before));
  }

  void finish() {
    if (encoder_) write_file(path_, std::exchange(encoder_, nullptr)->finish());
  }

 private:
  Path path_;
  std::int64_t elapsed_ms_ = 0;
  std::unique_ptr<GifEncoder> encoder_;
};

std::string raw_bytes(const FrameBuffer& buffer) {
  return {reinterpret_cast<const char*>(buffer.pixels), buffer.size()};
}

std::string png_bytes(const FrameBuffer& buffer) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(buffer.width),
                  .height = static_cast<png_uint_32>(buffer.height),
                  .format = PNG_FORMAT_RGB};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, buffer.pixels, 0, nullptr) == 0) {
    throw machine_failed("cannot encode a PNG: {}.", image.message);
  }
  bytes.resize(size);
  return bytes;
}

template <std::string (*Encode)(const FrameBuffer&)>
class FilePerFrame {
 public:
  explicit FilePerFrame(const Tags& tags) { require_output(tags); }

  // The app sets a new `output` for each frame, since no file is overwritten.
  void send(const FrameBuffer& buffer, const Tags& tags) {
    write_file(tags.text(TagId::output), Encode(buffer));
  }
};

struct Memory {
  explicit Memory(const Tags& /*tags*/) {}
  void send(const FrameBuffer& /*buffer*/, const Tags& /*tags*/) {}
};

}  // namespace

void add_displays(Registry& registry) {
  registry.add(make_display<Gif, Format::chunky8>("gif"));
  registry.add(make_display<FilePerFrame<raw_bytes>, Format::chunky15>("raw15"));
  registry.add(make_display<FilePerFrame<png_bytes>, Format::chunky24>("png"));
  registry.add(make_display<Memory, Format::planar>("mem1"));
  registry.add(make_display<Memory, Format::chunky8>("mem8"));
  registry.add(make_display<Memory, Format::chunky15>("mem15"));
  registry.add(make_display<Memory, Format::chunky24>("mem24"));
}

}  // namespace agon::render
