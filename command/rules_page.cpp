#include "command/rules_page.h"

#include <fmt/ranges.h>

#include "runtime/output.h"
#include "runtime/preset.h"
#include "runtime/settings.h"
#include "runtime/text.h"

namespace agon {

std::string rules_page(const Game& game, Value config) {
  TextTable table("llll");
  table.add({"setting", "value", "range", "meaning"});
  for (const Field& field : game.config_type->fields) {
    table.add({std::string(field.name), excerpt(typed_text(config[field]), 20),
               excerpt(accepted_values(field), 70), std::string(field.note.about)});
  }
  std::string page = fmt::format("{}\n## Settings\n\nChange one with --set KEY=VALUE.\n\n{}",
                                 game.rules_text, table.text());
  std::vector<std::string_view> presets;
  for (const Preset* preset : game.extensions.all<Preset>()) presets.push_back(preset->name);
  if (!presets.empty())
    page += fmt::format("\nPresets for --preset NAME: {}.\n", fmt::join(presets, ", "));
  return page;
}

}  // namespace agon
