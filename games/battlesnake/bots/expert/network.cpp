#include "games/battlesnake/bots/expert/network.h"

#include <bit>

namespace agon::battlesnake::expert {

const Networks& trained_networks() {
  static constexpr std::array<std::int16_t, sizeof(Networks) / sizeof(std::int16_t)> weights{
#include "games/battlesnake/bots/expert/weights.inc"
  };
  static constexpr auto networks = std::bit_cast<Networks>(weights);
  return networks;
}

}  // namespace agon::battlesnake::expert
