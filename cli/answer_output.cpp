#include "cli/answer_output.h"

#include <nlohmann/json.hpp>

#include "runtime/actions.h"
#include "runtime/json_writer.h"

namespace agon {

Json answer_json(const Answer& answer, const Game& game, int seat) {
  Json json{{"seat", seat},      {"action", nullptr},         {"ms", answer.ms},
            {"log", answer.log}, {"figures", Json::object()}, {"fault", nullptr},
            {"detail", nullptr}};
  if (answer.action) json["action"] = json_of(action_value(*game.action_type, *answer.action));
  for (const auto& [name, value] : answer.figures) json["figures"][name] = value;
  if (answer.fault) {
    json["fault"] = name_of(answer.fault->kind);
    json["detail"] = answer.fault->detail;
  }
  return json;
}

std::string answer_text(const Answer& answer, const Game& game) {
  if (answer.fault)
    return fmt::format("made no move ({}): {}", name_of(answer.fault->kind), answer.fault->detail);
  if (!answer.action) return "left its reply in the debugger.";
  std::string figures;
  for (const auto& [name, value] : answer.figures)
    figures += fmt::format("{}{} {}", figures.empty() ? ", with " : ", ", name, value);
  return fmt::format("chose {} in {:.2f} ms{}.",
                     json_text(action_value(*game.action_type, *answer.action)), answer.ms,
                     figures);
}

}  // namespace agon
