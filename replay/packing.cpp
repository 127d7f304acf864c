#include "replay/packing.h"

#include <zstd.h>

#include <cassert>
#include <memory>

#include "runtime/checksum.h"
#include "runtime/error.h"
#include "runtime/files.h"

namespace agon {
namespace {

constexpr int zstd_flag = 0x80;
constexpr std::size_t checksum_bytes = 4;
// Below this, starting zstd costs more time than the match did and saves next to nothing.
constexpr std::size_t worth_compressing = 512;
constexpr std::size_t tape_limit = 256 * mebibyte;
constexpr std::size_t word = sizeof(std::uint64_t);

// The low `bits` of every `lane` bits of a word.
constexpr std::uint64_t lanes(int lane, int bits) {
  std::uint64_t mask = 0;
  for (int at = 0; at < 64; at += lane) mask |= (~std::uint64_t{0} >> (64 - bits)) << at;
  return mask;
}

// Squeezes the low Width bits of eight bytes together, and spreads them out again. Each of the
// three steps closes the gap within a pair of groups: of bytes, then of two bytes, then of four.
template <int Width>
struct Squeeze {
  static constexpr std::array masks{lanes(8, Width), lanes(16, 2 * Width), lanes(32, 4 * Width),
                                    lanes(64, 8 * Width)};
  static constexpr int gap = 8 - Width;

  static std::uint64_t in(std::uint64_t bits) {
    assert((bits & ~masks[0]) == 0);
    bits = (bits | bits >> gap) & masks[1];
    bits = (bits | bits >> 2 * gap) & masks[2];
    return (bits | bits >> 4 * gap) & masks[3];
  }
  static std::uint64_t out(std::uint64_t bits) {
    assert((bits & ~masks[3]) == 0);
    bits = (bits | bits << 4 * gap) & masks[2];
    bits = (bits | bits << 2 * gap) & masks[1];
    return (bits | bits << gap) & masks[0];
  }
};

// Visits the bytes in groups of Size, the last one padded with zeros.
template <std::size_t Size>
void for_each_group(std::string_view bytes, auto visit) {
  for (; bytes.size() >= Size; bytes.remove_prefix(Size)) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), Size);
    visit(bits);
  }
  if (bytes.empty()) return;
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), bytes.size());
  visit(bits);
}

template <std::size_t From, std::size_t To>
void convert(std::string_view bytes, char* out, auto change) {
  for_each_group<From>(bytes, [&](std::uint64_t bits) {
    bits = change(bits);
    std::memcpy(std::exchange(out, out + To), &bits, To);
  });
}

std::size_t words_in(std::size_t bytes) { return (bytes + word - 1) / word; }

int packed_width(Tape actions) {
  std::uint64_t used = 0;
  for_each_group<word>(actions, [&](std::uint64_t bits) { used |= bits; });
  if ((used & ~lanes(8, 2)) == 0) return 2;
  return (used & ~lanes(8, 4)) == 0 ? 4 : 8;
}

void compress_after_flags(std::string& packed) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  thread_local std::string squeezed;
  assert(!packed.empty() && (packed[0] & zstd_flag) == 0);
  squeezed.assign(packed, 1);
  packed.resize(1 + ZSTD_compressBound(squeezed.size()));
  const std::size_t size = ZSTD_compressCCtx(context.get(), &packed[1], packed.size() - 1,
                                             squeezed.data(), squeezed.size(), 1);
  if (ZSTD_isError(size) != 0) throw std::bad_alloc();
  packed.resize(1 + size);
  packed[0] = static_cast<char>(packed[0] | zstd_flag);
}

// Empty unless the frame holds exactly `size` bytes.
std::string_view decompressed(std::string_view frame, std::size_t size) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  thread_local std::string squeezed;
  if (ZSTD_getFrameContentSize(frame.data(), frame.size()) != size) return {};
  squeezed.resize(size);
  const std::size_t got =
      ZSTD_decompressDCtx(context.get(), squeezed.data(), size, frame.data(), frame.size());
  return got == size ? squeezed : std::string_view();
}

std::array<char, checksum_bytes> short_checksum(std::string_view bytes) {
  return std::bit_cast<std::array<char, checksum_bytes>>(
      static_cast<std::uint32_t>(checksum(bytes)));
}

}  // namespace

void pack_actions(Tape actions, std::string& packed) {
  const int width = packed_width(actions);
  packed.resize(1 + words_in(actions.size()) * width);
  packed[0] = static_cast<char>(width);
  switch (width) {
    case 2:
      convert<word, 2>(actions, &packed[1], [](auto bits) { return Squeeze<2>::in(bits); });
      break;
    case 4:
      convert<word, 4>(actions, &packed[1], [](auto bits) { return Squeeze<4>::in(bits); });
      break;
    default: convert<word, word>(actions, &packed[1], [](auto bits) { return bits; });
  }
  if (packed.size() >= worth_compressing) compress_after_flags(packed);
  packed.append(short_checksum(packed).data(), checksum_bytes);
}

void unpack_actions(std::string_view packed, std::size_t size, std::string& actions) {
  const auto require = [](bool holds) {
    if (!holds) throw bad_input("the stored actions are damaged. Copy the run again.");
  };
  if (size > tape_limit) {
    throw bad_input(
        "the match claims over {} MiB of actions, which is the limit. Copy the run again.",
        tape_limit / mebibyte);
  }
  require(packed.size() > checksum_bytes);
  const std::string_view checked = packed.substr(0, packed.size() - checksum_bytes);
  require(std::ranges::equal(short_checksum(checked), packed.substr(checked.size())));
  const auto flags = static_cast<unsigned char>(checked[0]);
  const int width = flags & ~zstd_flag;
  require(width == 2 || width == 4 || width == 8);
  const std::size_t squeezed_size = words_in(size) * width;
  const std::string_view squeezed =
      (flags & zstd_flag) != 0 ? decompressed(checked.substr(1), squeezed_size) : checked.substr(1);
  require(squeezed.size() == squeezed_size);

  actions.resize(words_in(size) * word);
  switch (width) {
    case 2:
      convert<2, word>(squeezed, actions.data(), [](auto bits) { return Squeeze<2>::out(bits); });
      break;
    case 4:
      convert<4, word>(squeezed, actions.data(), [](auto bits) { return Squeeze<4>::out(bits); });
      break;
    default: squeezed.copy(actions.data(), squeezed.size());
  }
  actions.resize(size);
}

}  // namespace agon
