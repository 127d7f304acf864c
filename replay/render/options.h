#pragma once

#include <string>
#include <vector>

#include "replay/render/app.h"

namespace agon::render {

// What a user can say about the engine, the same for every command that draws.
struct EngineOptions {
  std::string camera;                // "top" or "3d"; short for a module in the core slot
  std::vector<std::string> modules;  // each is "SLOT=NAME"
  bool no_repair = false;

  // The tags of an app that draws on `display`, with room for any game's scene, and `more`. Throws
  // bad input for an unknown camera or slot, or for a module in the display slot.
  [[nodiscard]] std::vector<Tag> tags(std::string_view display, const std::vector<Tag>& more) const;

  // Whether the choice comes to the `persp` core.
  [[nodiscard]] bool tilted() const;

  // A line that tells of the app's last repair, if the user chose modules and one was needed.
  [[nodiscard]] std::string repair_notice(const App& app) const;
};

}  // namespace agon::render
