#include "replay/render/modules/gif.h"

#include <cgif.h>

#include "replay/render/scene.h"
#include "runtime/error.h"

namespace agon::render {
namespace {

constexpr std::uint8_t unchanged = cube_colours;  // the transparent colour
constexpr char gif_trailer = ';';
constexpr std::size_t frames_at_once = 4;  // more would only wait for the drawing

struct GifFrame {
  Size size;
  int delay = 0;
  bool first = false;
  std::vector<std::uint8_t> pixels;
};

// Keeps `shown` up to date. cgif can do this too, but takes a call for each pixel.
std::vector<std::uint8_t> changes(std::span<const std::uint8_t> drawn,
                                  std::span<std::uint8_t> shown) {
  constexpr std::size_t block = 64;
  std::vector<std::uint8_t> pixels(drawn.size(), unchanged);
  for (std::size_t start = 0; start < drawn.size(); start += block) {
    const std::size_t count = std::min(block, drawn.size() - start);
    if (std::ranges::equal(drawn.subspan(start, count), shown.subspan(start, count))) continue;
    for (std::size_t at = start; at < start + count; ++at) {
      pixels[at] = drawn[at] == shown[at] ? unchanged : drawn[at];
      shown[at] = drawn[at];
    }
  }
  return pixels;
}

int append_bytes(void* bytes, const std::uint8_t* more, std::size_t count) {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(more), count);
  return 0;
}

// A GIF of this one frame, without its trailer. Only the first frame keeps the header.
std::string compress(GifFrame frame) {
  std::array<Colour, cube_colours> palette;
  for (int index = 0; index < cube_colours; ++index) palette[index] = cube_colour(index);
  std::string bytes;
  CGIF_Config file{.pGlobalPalette = reinterpret_cast<std::uint8_t*>(palette.data()),
                   .attrFlags = CGIF_ATTR_IS_ANIMATED,
                   .width = static_cast<std::uint16_t>(frame.size.width),
                   .height = static_cast<std::uint16_t>(frame.size.height),
                   .numGlobalPaletteEntries = cube_colours,
                   .numLoops = CGIF_INFINITE_LOOP,
                   .pWriteFn = append_bytes,
                   .pContext = &bytes};
  CGIF_FrameConfig picture{
      .pImageData = frame.pixels.data(),
      .attrFlags = static_cast<std::uint32_t>(frame.first ? 0 : CGIF_FRAME_ATTR_HAS_SET_TRANS),
      .delay = static_cast<std::uint16_t>(frame.delay),
      .transIndex = unchanged};
  CGIF* encoder = cgif_newgif(&file);
  if (!frame.first) bytes.clear();
  if (encoder != nullptr) cgif_addframe(encoder, &picture);
  // Closing reports a failure to add, too.
  if (encoder == nullptr || cgif_close(encoder) != CGIF_OK) {
    throw machine_failed("cannot encode a GIF: out of memory. Give a smaller --size.");
  }
  bytes.pop_back();
  return bytes;
}

}  // namespace

void GifEncoder::add_frame(const FrameBuffer& buffer, int hundredths_of_a_second) {
  const bool first = empty();
  shown_.resize(buffer.size(), unchanged);
  GifFrame frame{{buffer.width, buffer.height},
                 hundredths_of_a_second,
                 first,
                 changes(buffer.bytes(), shown_)};
  collect_until(frames_at_once - 1);
  compressing_.push_back(std::async(compress, std::move(frame)));
}

void GifEncoder::collect_until(std::size_t left) {
  for (; compressing_.size() > left; compressing_.pop_front()) bytes_ += compressing_.front().get();
}

std::string GifEncoder::finish() && {
  collect_until(0);
  return std::move(bytes_) + gif_trailer;
}

}  // namespace agon::render
