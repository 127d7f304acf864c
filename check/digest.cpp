#include "check/digest.h"

#include <cassert>

#include "runtime/actions.h"
#include "sim/core/hash.h"

namespace agon {

std::vector<std::size_t> field_offsets(const Type& action) {
  const ActionRange range(action);
  std::vector<std::size_t> offsets;
  for (const ActionRange::Part& part : range.parts()) {
    for (std::size_t byte = 0; byte < part.size; ++byte) offsets.push_back(part.offset + byte);
  }
  return offsets;
}

std::uint64_t digest_of(Simulation& simulation, const MatchStart& start, Tape actions,
                        const Placings& placings) {
  Hasher hasher;
  for_each_state(simulation, start, actions, [&](int /*tick*/) {
    hasher.add(simulation.hash());
    return true;
  });
  const Type& action = *simulation.game().action_type;
  const std::vector<std::size_t> offsets = field_offsets(action);
  assert(offsets.size() <= sizeof(std::uint64_t) && actions.size() % action.size == 0);
  for (std::size_t at = 0; at < actions.size(); at += action.size) {
    std::uint64_t fields = 0;
    for (const std::size_t offset : offsets)
      fields = fields << 8 | static_cast<std::uint8_t>(actions[at + offset]);
    hasher.add(fields);
  }
  for (const auto& [rank, score] : placings) {
    hasher.add(rank);
    hasher.add(score);
  }
  return hasher.hash();
}

}  // namespace agon
