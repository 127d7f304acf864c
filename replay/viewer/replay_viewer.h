#pragma once

#include "replay/replay.h"
#include "replay/viewer/console/console.h"

namespace agon::viewer {

struct ViewingPlan {
  ScreenOptions screen;
  ConsoleOptions console;
  std::optional<int> tick;  // start here, paused
  std::optional<int> seat;
};

struct NamedReplay {
  std::string name;
  Replay replay;
};

struct Viewing {
  int tick = 0;      // where the user left
  std::string said;  // by commands that quit before the screen opened
};

// Shows one replay, or two from the tick where they part, until the user leaves.
Viewing view_replays(std::span<const NamedReplay> replays, const ViewingPlan& plan);

}  // namespace agon::viewer
