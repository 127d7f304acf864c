#include "python/turn_reader.h"

#include <nlohmann/json.hpp>

#include "runtime/env/search_match.h"
#include "runtime/error.h"
#include "runtime/json_number.h"

namespace agon::python {
namespace {

Json parse_turn(std::string_view text) {
  Json message = parse_json(text);
  if (!message.contains("view"))
    throw bad_input("this is no `turn` message, since it has no view.");
  return message;
}

void assume_message(Simulation& simulation, const Json& message, int seat, Seed seed) {
  const char* count = message.contains("turn") ? "turn" : "tick";
  const int turn = message.contains(count) ? whole_number_at(message, count) : 0;
  assume_view(simulation, message["view"], seat, turn, seed);
}

}  // namespace

void assume_turn(Simulation& simulation, std::string_view message, int seat, Seed seed) {
  assume_message(simulation, parse_turn(message), seat, seed);
}

TurnReader::TurnReader(const Simulation& rules, std::string_view observation)
    : simulation_(rules.game().simulate(rules.config(), rules.seats())),
      observer_(*simulation_, observation) {
  simulation_->reset(0);
  has_plain_view_ = &simulation_->plain_view(0).type() != rules.game().view_type;
}

void TurnReader::read(std::string_view text, int seat, std::byte* observation, bool* mask) {
  const Game& game = simulation_->game();
  const Json message = parse_turn(text);
  // A plain view is not the View that an observation takes, so that has to come from a state.
  Object view(*game.view_type);
  if (has_plain_view_) {
    assume_message(*simulation_, message, seat, /*seed=*/0);
    view = Object(simulation_->view(seat));
  } else {
    read_json(message["view"], view, "view");
  }
  legal_.clear();
  for (const Json& listed : message.value("legal", Json::array())) {
    Object action(*game.action_type);
    read_json(listed, action, "legal action");
    std::uint16_t bits = 0;
    std::memcpy(&bits, action.data(), std::min(action.type().size, sizeof bits));
    legal_.add(bits);
  }
  observer_.observe(view.data(), seat, observation);
  observer_.mask(view.data(), seat, game.has_illegal_actions ? &legal_ : nullptr, mask);
}

}  // namespace agon::python
