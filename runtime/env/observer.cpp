#include "runtime/env/observer.h"

#include <algorithm>
#include <numeric>

#include "runtime/error.h"
#include "runtime/settings.h"
#include "runtime/text.h"

namespace agon {
namespace {

constexpr Observation no_observation{.name = "none",
                                     .shape = [](const void* /*config*/) { return ArrayShape{0}; },
                                     .write = [](const void* /*view*/, const void* /*config*/,
                                                 int /*seat*/, std::span<std::byte>) {}};

Observation choose_observation(const Game& game, std::string_view name) {
  if (same_name(name, no_observation.name)) return no_observation;
  std::vector<Observation> kinds = observations_of(game).kinds;
  kinds.push_back(no_observation);
  return name.empty() ? kinds.front() : choose_named("observation", name, kinds);
}

// Visits the parts of an action in the order of ActionRange.
void for_each_part(const Type& type, std::string_view name, auto& visit) {
  if (type.kind != Type::Kind::record) return visit(type, name);
  for (const Field& field : type.fields) for_each_part(*field.type, field.name, visit);
}

}  // namespace

const Observations& observations_of(const Game& game) {
  if (const auto* found = game.extensions.find<Observations>()) return *found;
  throw bad_input("{} gives no observation. Give it one with add_observations.", game.name);
}

ActionSpace::ActionSpace(const Type& action) : type_(&action), range_(action) {
  for (const ActionRange::Part& part : parts()) mask_size_ += part.values;
}

std::vector<std::pair<std::string, std::vector<std::string>>> ActionSpace::names() const {
  std::vector<std::pair<std::string, std::vector<std::string>>> named;
  auto add = [&](const Type& type, std::string_view name) {
    std::vector<std::string> values(parts()[named.size()].values);
    for (ActionBits value = 0; value < values.size(); ++value)
      values[value] = typed_text(action_value(type, value));
    named.emplace_back(name, std::move(values));
  };
  for_each_part(*type_, "action", add);
  return named;
}

void ActionSpace::flag_legal(const LegalActions* legal, bool* mask) const {
  std::fill_n(mask, mask_size_, legal == nullptr);
  if (legal == nullptr) return;
  legal->for_each([&](ActionBits action) {
    bool* flags = mask;
    for (const ActionRange::Part& part : parts()) {
      flags[place_in(action, part)] = true;
      flags += part.values;
    }
  });
}

void ActionSpace::flag_idle(bool* mask) const {
  std::fill_n(mask, mask_size_, false);
  for (const ActionRange::Part& part : parts()) *std::exchange(mask, mask + part.values) = true;
}

Observer::Observer(const Simulation& rules, std::string_view name)
    : config_(rules.config().data()),
      kind_(choose_observation(rules.game(), name)),
      shape_(kind_.shape(config_)),
      bytes_(std::accumulate(shape_.begin(), shape_.end(), kind_.is_real ? sizeof(float) : 1,
                             std::multiplies())),
      actions_(*rules.game().action_type) {
  if (const auto* found = rules.game().extensions.find<Observations>()) mask_ = found->mask;
}

}  // namespace agon
