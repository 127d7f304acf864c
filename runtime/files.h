#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace agon {

using Path = std::filesystem::path;

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

// `what` says what the file should be, such as "a replay". A file over `limit` bytes is refused.
std::string read_bytes(const Path& path, std::string_view what, std::size_t limit);

// UTF-8 text without its byte order mark and with "\n" ending each line. Refuses a file that is
// empty or is not text.
std::string read_text(const Path& path, std::string_view what, std::size_t limit = mebibyte);

std::string_view without_byte_order_mark(std::string_view text);

}  // namespace agon
