#include "command/rules_page.h"

#include "runtime/output.h"
#include "runtime/settings.h"
#include "runtime/text.h"

namespace agon {

std::string rules_page(const Game& game, Value config) {
  TextTable table("llll");
  table.add({"setting", "value", "range", "meaning"});
  for (const Field& field : game.config_type->fields) {
    table.add({std::string(field.name), excerpt(typed_text(config[field]), 20),
               accepted_values(field), std::string(field.note.about)});
  }
  return fmt::format("{}\n## Settings\n\nChange one with --set KEY=VALUE.\n\n{}", game.rules_text,
                     table.text());
}

}  // namespace agon
