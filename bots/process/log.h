#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

namespace agon {

// What a bot wrote in one match. Past the cap it keeps the beginning and the end.
class Log {
 public:
  static constexpr std::size_t cap_bytes = std::size_t{32} * 1024;

  Log() = default;
  // The observer sees all that is added, before any of it is cut.
  explicit Log(std::function<void(std::string_view)> observer) : observer_(std::move(observer)) {}

  void add(std::string_view text);

  [[nodiscard]] bool empty() const { return text_.empty(); }

  // The last line that is not blank, or nothing.
  [[nodiscard]] std::string last_line() const;

  // Leaves the log empty. The text says how much was cut.
  std::string take();

 private:
  std::function<void(std::string_view)> observer_;
  std::string text_;
  std::size_t cut_bytes_ = 0;
};

// The last lines of a log, indented and safe to print, to end an error message with.
std::string quoted_ending(std::string_view log);

}  // namespace agon
