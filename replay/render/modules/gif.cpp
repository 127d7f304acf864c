#include "replay/render/modules/gif.h"

#include <algorithm>
#include <array>

#include "runtime/error.h"
#include "runtime/scene.h"

namespace agon::render {
namespace {

constexpr std::uint8_t unchanged = cube_colours;  // the transparent colour

// The smallest rectangle that holds all that a frame changed.
struct Patch {
  int left = 0;
  int top = 0;
  int width = 1;
  int height = 1;
  std::vector<std::uint8_t> pixels{unchanged};
};

// Keeps `shown` up to date.
Patch changes(std::span<const std::uint8_t> drawn, std::span<std::uint8_t> shown, Size size) {
  int left = size.width;
  int right = 0;
  int top = size.height;
  int bottom = 0;
  for (int y = 0; y < size.height; ++y) {
    const std::size_t start = static_cast<std::size_t>(y) * size.width;
    const auto row = drawn.subspan(start, size.width);
    const auto before = shown.subspan(start, size.width);
    if (std::ranges::equal(row, before)) continue;
    const auto first = std::mismatch(row.begin(), row.end(), before.begin()).first;
    const auto last = std::mismatch(row.rbegin(), row.rend(), before.rbegin()).first;
    left = std::min(left, static_cast<int>(first - row.begin()));
    right = std::max(right, static_cast<int>(row.rend() - last));
    top = std::min(top, y);
    bottom = y + 1;
  }
  if (bottom == 0) return {};
  Patch patch{left, top, right - left, bottom - top, {}};
  patch.pixels.resize(static_cast<std::size_t>(patch.width) * patch.height);
  std::uint8_t* pixel = patch.pixels.data();
  for (int y = top; y < bottom; ++y) {
    const std::size_t start = static_cast<std::size_t>(y) * size.width + left;
    for (std::size_t at = start; at < start + patch.width; ++at) {
      *pixel++ = drawn[at] == shown[at] ? unchanged : drawn[at];
      shown[at] = drawn[at];
    }
  }
  return patch;
}

int append_bytes(GifFileType* file, const GifByteType* more, int count) {
  static_cast<std::string*>(file->UserData)->append(reinterpret_cast<const char*>(more), count);
  return count;
}

void require_memory(bool had_enough) {
  if (!had_enough)
    throw machine_failed("cannot encode a GIF: out of memory. Give a smaller --size.");
}

void loop_for_ever(GifFileType* file) {
  constexpr std::string_view application = "NETSCAPE2.0";
  constexpr std::array<std::uint8_t, 3> no_limit{1, 0, 0};
  EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE);
  EGifPutExtensionBlock(file, application.size(), application.data());
  EGifPutExtensionBlock(file, no_limit.size(), no_limit.data());
  EGifPutExtensionTrailer(file);
}

void put_frame(GifFileType* file, Patch patch, int hundredths_of_a_second) {
  const GraphicsControlBlock control{.DisposalMode = DISPOSE_DO_NOT,
                                     .DelayTime = hundredths_of_a_second,
                                     .TransparentColor = unchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data());
  require_memory(EGifPutImageDesc(file, patch.left, patch.top, patch.width, patch.height,
                                  /*GifInterlace=*/false, nullptr) == GIF_OK);
  EGifPutLine(file, patch.pixels.data(), static_cast<int>(patch.pixels.size()));
}

}  // namespace

GifEncoder::GifEncoder(Size size) : size_(size), file_(EGifOpen(&bytes_, append_bytes, nullptr)) {
  require_memory(file_ != nullptr);
  std::array<Colour, 256> palette{};
  for (int index = 0; index < cube_colours; ++index) palette[index] = cube_colour(index);
  const ColorMapObject colours{.ColorCount = palette.size(),
                               .BitsPerPixel = 8,
                               .Colors = reinterpret_cast<GifColorType*>(palette.data())};
  EGifSetGifVersion(file_.get(), /*gif89=*/true);
  require_memory(EGifPutScreenDesc(file_.get(), size.width, size.height, /*GifColorRes=*/8,
                                   /*GifBackGround=*/0, &colours) == GIF_OK);
  loop_for_ever(file_.get());
}

void GifEncoder::add_frame(const FrameBuffer& buffer, int hundredths_of_a_second) {
  shown_.resize(buffer.size(), unchanged);
  Patch patch = changes(buffer.bytes(), shown_, size_);
  if (compressing_.valid()) compressing_.get();
  compressing_ = std::async(put_frame, file_.get(), std::move(patch), hundredths_of_a_second);
}

std::string GifEncoder::finish() {
  if (compressing_.valid()) compressing_.get();
  file_.reset();
  return std::move(bytes_);
}

}  // namespace agon::render
