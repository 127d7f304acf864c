#include "runtime/utf8.h"

#include <utf8proc.h>

#include <array>
#include <cassert>

namespace agon {
namespace {

constexpr char32_t replacement_character = U'\uFFFD';

// `cost` gives what a character takes of the budget, from itself and its size in bytes.
std::string_view start_within(std::string_view text, std::int64_t budget, auto cost) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t before = rest.size();
    const char32_t character = take_character(rest);
    budget -= cost(character, static_cast<int>(before - rest.size()));
    if (budget < 0) return text.substr(0, text.size() - before);
  }
  return text;
}

}  // namespace

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t before = text.size();
    if (take_character(text) == replacement_character && before - text.size() == 1) return false;
  }
  return true;
}

char32_t take_character(std::string_view& text) {
  assert(!text.empty());
  utf8proc_int32_t character = 0;
  const utf8proc_ssize_t size = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
  text.remove_prefix(size > 0 ? size : 1);
  return size > 0 ? character : replacement_character;
}

std::string utf8_of(char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  return {bytes.begin(), bytes.begin() + size};
}

int character_count(std::string_view text) {
  int count = 0;
  for (; !text.empty(); ++count) take_character(text);
  return count;
}

int width_of(char32_t character) {
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(character));
}

int width_of(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += width_of(take_character(text));
  return width;
}

std::string_view first_bytes(std::string_view text, std::size_t count) {
  if (text.size() <= count) return text;
  return start_within(text, static_cast<std::int64_t>(count),
                      [](char32_t, int size) { return size; });
}

std::string_view first_characters(std::string_view text, int count) {
  return start_within(text, count, [](char32_t, int) { return 1; });
}

std::string_view first_columns(std::string_view text, int count) {
  return start_within(text, count, [](char32_t character, int) { return width_of(character); });
}

}  // namespace agon
