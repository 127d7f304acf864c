#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace agon {

enum class ExitCode {
  done = 0,
  check_failed = 1,
  bad_input = 2,
  machine_failed = 3,
  interrupted = 130
};

// An expected failure. Its message is for users: it names the cause and the fix.
class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  [[nodiscard]] ExitCode code() const { return code_; }

  // The same error, saying where it was met: a file, a line or a bot.
  [[nodiscard]] Error within(std::string_view place) const {
    return {code_, fmt::format("{}: {}", place, what())};
  }

 private:
  ExitCode code_;
};

template <class... Args>
[[nodiscard]] Error bad_input(fmt::format_string<Args...> message, Args&&... args) {
  return {ExitCode::bad_input, fmt::format(message, std::forward<Args>(args)...)};
}

template <class... Args>
[[nodiscard]] Error machine_failed(fmt::format_string<Args...> message, Args&&... args) {
  return {ExitCode::machine_failed, fmt::format(message, std::forward<Args>(args)...)};
}

}  // namespace agon
