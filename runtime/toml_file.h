#pragma once

#include <toml++/toml.h>

#include <algorithm>

#include "runtime/error.h"
#include "runtime/files.h"
#include "runtime/text.h"

// A target that includes this links toml++ itself.
namespace agon {

// toml++ limits the nesting of values, but takes a stack frame for each part of a dotted key.
inline constexpr std::ptrdiff_t toml_dot_limit = 10'000;

// Throws bad input, with the line, for a file that is not TOML. `what` says what it should be.
inline toml::table read_toml(const Path& path, std::string_view what,
                             std::size_t limit = mebibyte) {
  const std::string text = read_text(path, what, limit);
  if (std::ranges::count(text, '.') > toml_dot_limit) {
    throw bad_input("{} has over {}, so its keys could nest too deep. Expected {}.",
                    printable(path.native()), counted(toml_dot_limit, "dot", "dots"), what);
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw bad_input("{}, line {}: {}. Expected {}.", printable(path.native()),
                    error.source().begin.line, printable(error.description()), what);
  }
}

}  // namespace agon
