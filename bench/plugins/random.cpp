// Battlesnake's built-in `random`, the very same class, behind the plugin interface.

#include "bots/builtin/battlesnake/random.h"

#include "bots/plugin/agon_plugin.h"

namespace {

using agon::battlesnake::Config;
using agon::battlesnake::Random;
using agon::battlesnake::View;

void* start(const agon_seat* seat) {
  return new Random({*static_cast<const Config*>(seat->config.data), seat->index, seat->seed});
}

agon_action play(void* brain, const agon_seat* seat, std::int32_t /*tick*/) {
  const auto& view = *static_cast<const View*>(seat->view.data);
  return static_cast<agon_action>(static_cast<Random*>(brain)->play(view));
}

void end(void* brain, std::int32_t /*rank*/, std::int64_t /*score*/) {
  delete static_cast<Random*>(brain);
}

}  // namespace

AGON_PLUGIN(host) {
  const agon_bot bot{"random", "battlesnake", start, play, end};
  host->add_bot(&bot);
}
