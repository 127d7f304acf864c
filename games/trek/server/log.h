#pragma once

#include <functional>
#include <string_view>

namespace agon::shared_trek {

// One line on standard error, with the time. A log that cannot be written stops no game.
void log_line(std::string_view text);

// For work that a game can do without. Logs its Error, and then returns false.
bool attempt(const std::function<void()>& work);

}  // namespace agon::shared_trek
