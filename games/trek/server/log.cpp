#include "games/trek/server/log.h"

#include "os/this_process.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::shared_trek {

void log_line(std::string_view text) {
  std::fputs(fmt::format("{} {}\n", local_time_text("%F %T"), printable(text)).c_str(), stderr);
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
