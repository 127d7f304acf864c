#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/game.h"

namespace agon {

// A named way to play a game, such as a public ladder's. A game adds its own as extensions.
struct Preset {
  std::string_view name;
  int seats = 0;
  std::vector<std::string> settings;  // KEY=VALUE
};

// The game's preset of that name. Without a name, it has the default seats and changes no setting.
// Throws bad input for an unknown one.
Preset find_preset(const Game& game, const std::optional<std::string>& name);

// The default settings, with a preset's and then each "KEY=VALUE" applied.
Object configure(const Game& game, const std::optional<std::string>& preset,
                 std::span<const std::string> assignments);

}  // namespace agon
