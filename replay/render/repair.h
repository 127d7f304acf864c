#pragma once

#include <vector>

#include "replay/render/module.h"

namespace agon::render {

// A module for each slot.
using Engine = std::array<const Module*, slot_count>;

struct Repair {
  Slot slot;
  std::string_view before;
  std::string_view after;

  bool operator==(const Repair&) const = default;
};

struct Choice {
  Engine engine{};
  std::vector<Repair> repairs;
};

// The modules that the tags name, checked by their types and repaired with the fewest changes.
// A slot that they leave unnamed starts from its `running` module, or else from its first.
// Throws bad input for an unknown name, or for types that disagree when no repair fits or
// repair is off.
Choice choose_engine(const Registry& registry, const Tags& tags, const Engine& running);

}  // namespace agon::render
