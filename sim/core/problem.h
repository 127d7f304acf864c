#pragma once

#include <charconv>
#include <string_view>
#include <type_traits>

#include "sim/core/containers.h"

namespace agon {

// Why a game refuses some input, in words that name the cause and the fix. Empty means no problem.
class [[nodiscard]] Problem {
 public:
  constexpr Problem() = default;

  // Joins text and integers: Problem("line ", 3, " is too long").
  template <class... Parts>
  explicit Problem(std::string_view opening, const Parts&... parts) : message_(opening) {
    (append(parts), ...);
  }

  explicit operator bool() const { return !message_.empty(); }
  [[nodiscard]] std::string_view text() const { return message_.text(); }

 private:
  void append(std::string_view text) { message_.append(text); }
  void append(std::int64_t number) {
    std::array<char, 20> digits{};
    char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    message_.append({digits.data(), end});
  }

  FixedString<252> message_;
};

}  // namespace agon
