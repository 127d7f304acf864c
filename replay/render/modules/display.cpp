#include "replay/render/display.h"

#include <cgif.h>
#include <png.h>

#include "replay/render/modules/builtin.h"
#include "runtime/error.h"
#include "runtime/files.h"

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
    if (!encoder_) start(buffer, tags);
    // A GIF counts in hundredths of a second; rounding the total keeps the pace true.
    const std::int64_t before = elapsed_ms_ / 10;
    elapsed_ms_ += tags.number(TagId::frame_ms);
    CGIF_FrameConfig frame{
        .pImageData = buffer.pixels,
        .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = static_cast<std::uint16_t>(elapsed_ms_ / 10 - before)};
    require(cgif_addframe(encoder_.get(), &frame) == CGIF_OK);
  }

  void finish() {
    if (!encoder_) return;
    require(cgif_close(encoder_.release()) == CGIF_OK);
    write_file(path_, bytes_);
  }

 private:
  void start(const FrameBuffer& buffer, const Tags& tags) {
    path_ = tags.text(TagId::output);
    bytes_.clear();
    std::array<Colour, cube_colours> palette;
    for (int index = 0; index < cube_colours; ++index) palette[index] = cube_colour(index);
    CGIF_Config config{.pGlobalPalette = reinterpret_cast<std::uint8_t*>(palette.data()),
                       .attrFlags = CGIF_ATTR_IS_ANIMATED,
                       .width = static_cast<std::uint16_t>(buffer.width),
                       .height = static_cast<std::uint16_t>(buffer.height),
                       .numGlobalPaletteEntries = cube_colours,
                       .numLoops = CGIF_INFINITE_LOOP,
                       .pWriteFn = append,
                       .pContext = &bytes_};
    encoder_.reset(cgif_newgif(&config));
    require(encoder_ != nullptr);
  }

  static int append(void* bytes, const std::uint8_t* more, std::size_t count) {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(more), count);
    return 0;
  }

  void require(bool done) const {
    if (!done) throw machine_failed("cannot encode {}: out of memory.", path_.string());
  }

  Path path_;
  std::string bytes_;
  std::int64_t elapsed_ms_ = 0;
  std::unique_ptr<CGIF, int (*)(CGIF*)> encoder_{nullptr, cgif_close};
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
