#include "runtime/preset.h"

#include "runtime/error.h"
#include "runtime/text.h"

namespace agon {

Preset find_preset(const Game& game, const std::optional<std::string>& name) {
  if (!name) return {.seats = game.default_seats};
  std::vector<Preset> presets;
  for (const Preset* preset : game.extensions.all<Preset>()) presets.push_back(*preset);
  if (presets.empty()) {
    throw bad_input("{} has no presets. Leave the preset out, and change settings with --set.",
                    game.name);
  }
  return choose_named("preset", *name, presets);
}

Object configure(const Game& game, const std::optional<std::string>& preset,
                 std::span<const std::string> assignments) {
  std::vector<std::string> all = find_preset(game, preset).settings;
  all.insert(all.end(), assignments.begin(), assignments.end());
  return game.configure(all);
}

}  // namespace agon
