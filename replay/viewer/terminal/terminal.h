#pragma once

#include "replay/viewer/screen.h"

namespace agon::viewer {

std::unique_ptr<Screen> open_terminal(const ScreenOptions& options);

}  // namespace agon::viewer
