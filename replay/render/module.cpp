#include "replay/render/module.h"

#include "replay/render/art.h"
#include "replay/render/modules/builtin.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::render {

const Registry& Registry::builtin() {
  static const Registry registry = [] {
    Registry all;
    for (auto add : {add_displays, add_cores, add_lights, add_brokers, add_draws, add_effects}) {
      add(all);
    }
    all.add({.name = "text", .slot = Slot::loader, .types = {1}, .load = load_art});
    return all;
  }();
  return registry;
}

void Registry::add(const Module& table) {
  const auto refusal = [&](std::string_view reason) {
    return bad_input("cannot add the module '{}': the {} slot {}.", table.name, name_of(table.slot),
                     reason);
  };
  if (static_cast<int>(table.slot) >= slot_count) throw refusal("is reserved");
  std::vector<Module>& slot = slots_[static_cast<int>(table.slot)];
  if (slot.size() == slot_limit) throw refusal(fmt::format("is full at {} modules", slot_limit));
  for (const Module& other : slot) {
    if (same_name(other.name, table.name)) throw refusal("already has one of that name");
  }
  slot.push_back(table);
}

}  // namespace agon::render
