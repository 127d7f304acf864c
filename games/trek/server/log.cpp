#include "games/trek/server/log.h"

#include <fmt/chrono.h>
#include <unistd.h>

#include "os/files.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::galaxy {

void log_line(std::string_view text) {
  const std::tm now = fmt::localtime(std::time(nullptr));
  static_cast<void>(write_all(STDERR_FILENO, fmt::format("{:%F %T} {}\n", now, printable(text))));
}

bool attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Error& error) {
    log_line(error.what());
    return false;
  }
}

}  // namespace agon::galaxy
