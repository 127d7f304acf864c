#include "replay/render/repair.h"

#include <optional>

#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::render {
namespace {

// The first byte in which both are set and differ.
std::optional<int> clash(const Types& a, const Types& b) {
  for (int byte = 0; byte < std::ssize(a); ++byte) {
    if (a[byte] != 0 && b[byte] != 0 && a[byte] != b[byte]) return byte;
  }
  return std::nullopt;
}

// Says which two of the app and its modules disagree. Empty for a sound engine.
std::string check(const Types& app_types, const Engine& engine) {
  std::vector<std::pair<std::string, Types>> parts{{"the app", app_types}};
  for (const Module* table : engine) {
    const std::string name = fmt::format("{} '{}'", name_of(table->slot), table->name);
    for (const auto& [other, types] : parts) {
      if (const auto byte = clash(types, table->types)) {
        return fmt::format("type {:c} is {} for {} but {} for {}", 'A' + *byte, types[*byte], other,
                           table->types[*byte], name);
      }
    }
    parts.emplace_back(name, table->types);
  }
  return {};
}

// Tries choices in the order that breaks ties, so only a strictly cheaper one replaces the best.
class EngineSearch {
 public:
  EngineSearch(const Registry& registry, const Tags& tags, const Engine& asked)
      : registry_(registry), tags_(tags), asked_(asked) {
    fill_slot(0, tags.types(), 0);
  }

  std::optional<Engine> best;

 private:
  // One named slot outweighs all the others together.
  static constexpr int named_cost = slot_count + 2;

  void fill_slot(int index, const Types& types, int cost) {
    if (best && cost >= best_cost_) return;
    if (index == slot_count) {
      best = trial_;
      best_cost_ = cost;
      return;
    }
    const auto slot = static_cast<Slot>(index);
    const bool named = !tags_.text(tag_of(slot)).empty();
    try_module(index, *asked_[index], types, cost);
    if (slot == Slot::display && named) return;
    for (const Module& other : registry_.modules(slot)) {
      if (&other != asked_[index]) try_module(index, other, types, cost + (named ? named_cost : 1));
    }
  }

  void try_module(int index, const Module& table, Types types, int cost) {
    if (clash(types, table.types)) return;
    for (std::size_t byte = 0; byte < types.size(); ++byte) types[byte] |= table.types[byte];
    trial_[index] = &table;
    fill_slot(index + 1, types, cost);
  }

  const Registry& registry_;
  const Tags& tags_;
  const Engine& asked_;
  Engine trial_{};
  int best_cost_ = 0;
};

}  // namespace

Choice choose_engine(const Registry& registry, const Tags& tags, const Engine& running) {
  Engine asked{};
  for (int index = 0; index < slot_count; ++index) {
    const auto slot = static_cast<Slot>(index);
    const auto modules = registry.modules(slot);
    if (const std::string& name = tags.text(tag_of(slot)); !name.empty()) {
      asked[index] = &choose_named(fmt::format("{} module", name_of(slot)), name, modules);
    } else {
      asked[index] = running[index] != nullptr ? running[index] : &modules.front();
    }
  }
  const std::string problem = check(tags.types(), asked);
  if (problem.empty()) return {asked};
  if (tags.number(TagId::repair) == 0) {
    throw bad_input("{}. Choose modules that agree, or turn repair on.", problem);
  }
  const std::optional<Engine> repaired = EngineSearch(registry, tags, asked).best;
  if (!repaired) throw bad_input("{}, and no choice of modules fits.", problem);

  Choice choice{*repaired};
  for (int index = 0; index < slot_count; ++index) {
    if (choice.engine[index] == asked[index]) continue;
    choice.repairs.push_back({asked[index]->slot, asked[index]->name, choice.engine[index]->name});
  }
  return choice;
}

}  // namespace agon::render
