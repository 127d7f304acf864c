// Each game's built-in `random`, the very same class, behind the plugin interface. Most of them are
// private to a source, whose other bots the linker drops.

#include "games/battlesnake/bots/random.h"

#include "bots/plugin/agon_plugin.h"
#include "games/burger/bots/bots.cpp"
#include "games/snake/bots/random.cpp"
#include "games/trek/bots/bots.cpp"
#include "games/trek/bots/piloting.cpp"

namespace {

template <class G, class Brain>
void add(const agon_host* host) {
  const auto start = [](const agon_seat* seat) -> void* {
    const auto& config = *static_cast<const typename G::Config*>(seat->config.data);
    return new Brain({config, seat->index, seat->seed});
  };
  const auto play = [](void* brain, const agon_seat* seat, std::int32_t /*tick*/) {
    const auto& view = *static_cast<const typename G::View*>(seat->view.data);
    const typename G::Action action = static_cast<Brain*>(brain)->play(view);
    agon_action bits = 0;
    std::memcpy(&bits, &action, sizeof action);
    return bits;
  };
  const auto end = [](void* brain, std::int32_t /*rank*/, std::int64_t /*score*/) {
    delete static_cast<Brain*>(brain);
  };
  const agon_bot bot{"random", G::facts.name.data(), start, play, end};
  host->add_bot(&bot);
}

}  // namespace

AGON_PLUGIN(host) {
  using namespace agon;
  add<Snake, snake::Random>(host);
  add<Battlesnake, battlesnake::Random>(host);
  add<burger::Burger, burger::RandomBot>(host);
  add<Trek, trek::Random>(host);
}
