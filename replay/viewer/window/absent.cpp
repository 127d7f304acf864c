#include "replay/viewer/window/window.h"
#include "runtime/error.h"

namespace agon::viewer {

std::unique_ptr<Screen> open_window(const ScreenOptions& /*options*/) {
  throw machine_failed(
      "this build has no window, since SDL2 was missing. Leave out --window, or install "
      "libsdl2-dev and build again.");
}

}  // namespace agon::viewer
