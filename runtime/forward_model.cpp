#include "runtime/forward_model.h"

#include <nlohmann/json.hpp>

#include "runtime/error.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"

namespace agon {
namespace {

std::string read_actions(const Json& actions, const Simulation& simulation) {
  std::string tape;
  for (int seat = 0; seat < simulation.seats(); ++seat) {
    Object action(*simulation.game().action_type);
    if (simulation.acting().contains(seat))
      read_json(actions[seat], action, fmt::format("actions[{}]", seat));
    tape.append(reinterpret_cast<const char*>(action.data()), action.type().size);
  }
  return tape;
}

}  // namespace

ForwardModel::ForwardModel(const Game& game, Object defaults)
    : game_(game), defaults_(std::move(defaults)) {
  if (!game.has_forward_model)
    throw bad_input("{} has no step without chance. Try: step battlesnake", game.name);
}

std::string ForwardModel::next_state(std::string_view request) {
  Json json = parse_json(request);
  if (json.is_object())
    json = with_known_keys(std::move(json), name_list("config", "state", "actions"));
  if (!json.contains("state") || !json.contains("actions") || !json["actions"].is_array()) {
    throw bad_input(R"(expected an object with "state" and a list of "actions", one a seat.)");
  }
  const Json config = json.value("config", Json::object());
  const auto seats = static_cast<int>(json["actions"].size());
  if (const std::string text = json_text(config);
      !simulation_ || text != simulated_config_ || seats != simulation_->seats()) {
    Object settings = defaults_;
    read_json(config, settings, "config");
    simulation_ = game_.simulate(settings.value(), seats);
    simulated_config_ = text;
  }
  Object state(*game_.snapshot_type);
  read_json(json["state"], state, "state");
  simulation_->restore(state.value());
  simulation_->step_without_chance(read_actions(json["actions"], *simulation_));
  return json_text(simulation_->snapshot());
}

}  // namespace agon
