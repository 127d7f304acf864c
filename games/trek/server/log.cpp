#include "games/trek/server/log.h"

#include <fmt/chrono.h>

#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::shared_trek {

void log_line(std::string_view text) {
  const std::tm now = fmt::localtime(std::time(nullptr));
  std::fputs(fmt::format("{:%F %T} {}\n", now, printable(text)).c_str(), stderr);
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

}  // namespace agon::shared_trek
