#pragma once

#include <string_view>

namespace agon::galaxy {

// One line on standard error, with the time. A log that cannot be written stops no game.
void log_line(std::string_view text);

}  // namespace agon::galaxy
