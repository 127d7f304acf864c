#pragma once

#include <string>
#include <string_view>

// Text by characters, through utf8proc. A byte that is not UTF-8 counts as one U+FFFD.
namespace agon {

bool is_utf8(std::string_view text);

// Removes the first character of a text that is not empty, and returns it.
char32_t take_character(std::string_view& text);
std::string utf8_of(char32_t character);

int character_count(std::string_view text);
// The columns that it takes in a terminal.
int width_of(char32_t character);
int width_of(std::string_view text);

// The longest start of the text that fits. None of these cuts within a character.
std::string_view first_bytes(std::string_view text, std::size_t count);
std::string_view first_characters(std::string_view text, int count);
std::string_view first_columns(std::string_view text, int count);

}  // namespace agon
