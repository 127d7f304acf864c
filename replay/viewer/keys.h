#pragma once

#include <string>
#include <string_view>

namespace agon::viewer {

// A Unicode character, or one of `key`.
using Key = int;

namespace key {
inline constexpr Key tab = '\t';
inline constexpr Key enter = '\n';
inline constexpr Key escape = 27;
inline constexpr Key backspace = 127;
// Plugins know these by number.
inline constexpr Key left = 0x110000;
inline constexpr Key up = left + 1;
inline constexpr Key right = left + 2;
inline constexpr Key down = left + 3;
inline constexpr Key home = left + 4;
inline constexpr Key end = left + 5;
inline constexpr Key page_up = left + 6;
inline constexpr Key page_down = left + 7;
// These two are not pressed.
inline constexpr Key redraw = left + 8;  // the screen was resized or uncovered
inline constexpr Key close = left + 9;   // Ctrl-C, a signal, a hang-up or the window's close button
}  // namespace key

constexpr bool is_character(Key pressed) {
  return pressed >= ' ' && pressed != key::backspace && pressed < key::left;
}

// The character in UTF-8, or a word such as "left" or "enter".
std::string key_name(Key pressed);

// The reverse, for an ASCII character or a word. Throws bad input for anything else.
Key parse_key(std::string_view name);

}  // namespace agon::viewer
