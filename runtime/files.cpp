#include "runtime/files.h"

#include <boost/locale/encoding_utf.hpp>
#include <simdjson.h>

#include <array>
#include <cstring>
#include <fstream>

#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {
namespace {

// Notepad's "Unicode" and PowerShell's `>` write UTF-16, always with a byte order mark. Any other
// bytes, and broken UTF-16, come back as they are.
std::string from_utf16(std::string bytes) {
  if (!bytes.starts_with("\xFF\xFE") && !bytes.starts_with("\xFE\xFF")) return bytes;
  if (bytes.size() % 2 != 0) return bytes;
  const std::size_t high = bytes.starts_with("\xFF\xFE") ? 1 : 0;
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  std::u16string units;
  for (std::size_t at = 0; at < bytes.size(); at += 2)
    units += static_cast<char16_t>(byte(at + high) << 8 | byte(at + 1 - high));
  try {
    return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    return bytes;
  }
}

}  // namespace

std::string read_bytes(const Path& path, std::string_view what, std::size_t limit) {
  const auto unreadable = [&] {
    return bad_input("cannot read {}: {}. Give the path of {}.", path.string(),
                     std::strerror(errno), what);
  };
  std::ifstream file(path, std::ios::binary);
  if (!file) throw unreadable();
  if (is_block_file(path) || (is_character_file(path) && path != "/dev/stdin"))
    throw bad_input("{} is a device. Give the path of {}.", path.string(), what);
  const auto require_fits = [&](std::size_t size) {
    if (size <= limit) return;
    throw bad_input("{} is too large for {}: the limit is {}.", path.string(), what,
                    counted(static_cast<std::int64_t>(limit), "byte", "bytes"));
  };
  const std::size_t known_size = is_regular_file(path) ? file_size(path) : 0;
  require_fits(known_size);
  std::string bytes;
  bytes.reserve(known_size);
  std::array<char, 65536> block;
  while (const std::size_t count = file.read(block.data(), block.size()).gcount()) {
    require_fits(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (file.bad()) throw unreadable();
  return bytes;
}

std::string read_text(const Path& path, std::string_view what, std::size_t limit) {
  std::string text(without_byte_order_mark(from_utf16(read_bytes(path, what, limit))));
  if (!simdjson::validate_utf8(text) || text.find('\0') != std::string::npos) {
    throw bad_input("{} is not UTF-8 text. Expected {}, saved as UTF-8 and not compressed.",
                    path.string(), what);
  }
  if (trimmed(text).empty()) throw bad_input("{} is empty. Expected {}.", path.string(), what);
  for (std::size_t at = text.find('\r'); at != std::string::npos; at = text.find('\r', at + 1)) {
    if (text[at + 1] != '\n') text[at] = '\n';
  }
  std::erase(text, '\r');
  return text;
}

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

}  // namespace agon
