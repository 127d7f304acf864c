#include "replay/render/modules/gif.h"

#include "runtime/error.h"
#include "runtime/scene.h"

namespace agon::render {
namespace {

constexpr std::uint8_t unchanged = cube_colours;  // the transparent colour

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

void require_memory(bool had_enough) {
  if (!had_enough)
    throw machine_failed("cannot encode a GIF: out of memory. Give a smaller --size.");
}

}  // namespace

GifEncoder::GifEncoder(Size size) {
  std::array<Colour, cube_colours> palette;
  for (int index = 0; index < cube_colours; ++index) palette[index] = cube_colour(index);
  CGIF_Config config{.pGlobalPalette = reinterpret_cast<std::uint8_t*>(palette.data()),
                     .attrFlags = CGIF_ATTR_IS_ANIMATED,
                     .width = static_cast<std::uint16_t>(size.width),
                     .height = static_cast<std::uint16_t>(size.height),
                     .numGlobalPaletteEntries = cube_colours,
                     .numLoops = CGIF_INFINITE_LOOP,
                     .pWriteFn = append_bytes,
                     .pContext = &bytes_};
  file_.reset(cgif_newgif(&config));
  require_memory(file_ != nullptr);
}

void GifEncoder::add_frame(const FrameBuffer& buffer, int hundredths_of_a_second) {
  CGIF_FrameConfig frame{
      .attrFlags = static_cast<std::uint32_t>(shown_.empty() ? 0 : CGIF_FRAME_ATTR_HAS_SET_TRANS),
      .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
      .delay = static_cast<std::uint16_t>(hundredths_of_a_second),
      .transIndex = unchanged};
  shown_.resize(buffer.size(), unchanged);
  std::vector<std::uint8_t> pixels = changes(buffer.bytes(), shown_);
  if (compressing_.valid()) compressing_.get();
  compressing_ = std::async([this, frame, pixels = std::move(pixels)]() mutable {
    frame.pImageData = pixels.data();
    require_memory(cgif_addframe(file_.get(), &frame) == CGIF_OK);
  });
}

std::string GifEncoder::finish() {
  if (compressing_.valid()) compressing_.get();
  require_memory(cgif_close(file_.release()) == CGIF_OK);
  return std::move(bytes_);
}

}  // namespace agon::render
