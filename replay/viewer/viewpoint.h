#pragma once

#include "replay/scenes/scenes.h"
#include "replay/viewer/console/registry.h"
#include "replay/viewer/screen.h"

namespace agon::viewer {

// How the user wants a match shown.
struct Viewpoint {
  Look look;
  int seat = whole_state;      // whose fog of war and log
  std::optional<bool> panel;   // unless it is set, the panel shows where there is room
  bool panel_shown = false;    // in the last frame
  std::optional<bool> charts;  // these two are as for the panel
  bool charts_shown = false;
  bool coloured = true;

  // `camera`, `colors`, `panel` and `seat`. The viewpoint must stay where it is.
  void add_commands(CommandRegistry& commands, int seats);
};

}  // namespace agon::viewer
