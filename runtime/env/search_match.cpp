#include "runtime/env/search_match.h"

#include <nlohmann/json.hpp>

#include "runtime/error.h"
#include "runtime/json_writer.h"

namespace agon {
namespace {

void copy_common_fields(const Json& view, const Type& view_type, Object& snapshot) {
  Json common = Json::object();
  for (const Field& field : snapshot.type().fields) {
    const std::string name(field.name);
    const auto shown = std::ranges::find(view_type.fields, field.name, &Field::name);
    if (shown != view_type.fields.end() && shown->type == field.type && view.contains(name))
      common[name] = view[name];
  }
  read_json(common, snapshot, "view");
}

}  // namespace

void assume_view(Simulation& simulation, const Json& view, int seat, int turn, Seed seed) {
  const Game& game = simulation.game();
  game.require(&Game::can_restore, "starting from a view");
  simulation.reset(seed);
  Object shown(simulation.plain_view(seat).type());
  read_json(view, shown, "view");
  Object snapshot(simulation.snapshot());
  copy_common_fields(view, shown.type(), snapshot);
  const auto* completion = game.extensions.find<ViewCompletion>();
  if (completion != nullptr)
    completion->complete({shown.value(), simulation.config(), seat, turn}, snapshot);
  simulation.restore(snapshot.value());
  if (completion != nullptr || differences(simulation.plain_view(seat), shown.value(), 1).empty())
    return;
  throw bad_input("a state of {} does not follow from its view. Give the game a ViewCompletion.",
                  game.name);
}

SearchMatch::SearchMatch(std::unique_ptr<Simulation> simulation)
    : simulation_(std::move(simulation)) {
  save();
}

SearchMatch SearchMatch::copy() const {
  SearchMatch other(*this);
  if (state_.empty()) other.simulation_ = simulation_->clone();
  return other;
}

Simulation& SearchMatch::load() const {
  if (!state_.empty()) simulation_->set_state(state_);
  return *simulation_;
}

void SearchMatch::save() {
  acting_ = simulation_->over() ? Seats{} : simulation_->acting();
  if (simulation_->game().has_plain_state)
    state_.assign(simulation_->state().begin(), simulation_->state().end());
}

void SearchMatch::step(Tape actions, bool with_chance) {
  Simulation& simulation = load();
  if (simulation.over()) throw bad_input("the match is over. Look at `over` before each step.");
  if (with_chance) {
    simulation.step(actions);
  } else if (simulation.game().has_forward_model) {
    simulation.step_without_chance(actions);
  } else {
    throw bad_input("{} has no step without chance. Give a copy new luck with a seed instead.",
                    simulation.game().name);
  }
  save();
}

void SearchMatch::redraw(Seed seed) {
  Object snapshot(load().snapshot());
  redraw_streams(snapshot, seed);
  simulation_->restore(snapshot.value());
  save();
}

}  // namespace agon
