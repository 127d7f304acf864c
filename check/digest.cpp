#include "check/digest.h"

#include <cassert>

#include "sim/core/hash.h"

namespace agon {

std::vector<std::size_t> field_offsets(const Type& action) {
  if (action.kind != Type::Kind::record) return {0};
  std::vector<std::size_t> offsets;
  for (const Field& field : action.fields) {
    for (const std::size_t offset : field_offsets(*field.type))
      offsets.push_back(field.offset + offset);
  }
  return offsets;
}

std::uint64_t digest_of(Simulation& simulation, Seed seed, Tape actions, const Placings& placings) {
  Hasher hasher;
  for_each_state(simulation, seed, actions, [&](int /*tick*/) {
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
