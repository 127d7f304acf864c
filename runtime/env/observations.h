#pragma once

#include <algorithm>

#include "runtime/env/env_of.h"

// Include this in one source for each game that agents are to be trained on.
namespace agon {

struct NoHints {};

template <class G, class Kind>
Observation make_observation() {
  using Config = typename G::Config;
  using Number = typename Kind::Number;
  static_assert(std::is_same_v<Number, std::uint8_t> || std::is_same_v<Number, float>,
                "an observation's Number is std::uint8_t or float");
  return {Kind::name, std::is_same_v<Number, float>,
          [](const void* config) { return Kind::shape(*static_cast<const Config*>(config)); },
          [](const void* view, const void* config, int seat, std::span<std::byte> out) {
            if constexpr (!requires { Kind::writes_all; }) std::memset(out.data(), 0, out.size());
            Kind::write(
                *static_cast<const typename G::View*>(view), *static_cast<const Config*>(config),
                seat,
                std::span(reinterpret_cast<Number*>(out.data()), out.size() / sizeof(Number)));
          }};
}

template <class G, class Hints, class... Kinds>
Observations make_observations() {
  using Config = typename G::Config;
  using View = typename G::View;
  Observations observations{.kinds = {make_observation<G, Kinds>()...}};
  if constexpr (requires { &Hints::mask; }) {
    observations.mask = [](const void* view, const void* config, int seat, bool* out) {
      Hints::mask(*static_cast<const View*>(view), *static_cast<const Config*>(config), seat, out);
    };
  }
  observations.make_env = [](const Simulation& rules,
                             const EnvOptions& options) -> std::unique_ptr<Env> {
    return std::make_unique<EnvOf<G, Hints>>(rules, options);
  };
  return observations;
}

// Lets agents be trained on the game G. Each of Kinds is one observation, the first the default:
//
//   struct Planes {
//     static constexpr std::string_view name = "planes";
//     using Number = std::uint8_t;  // or float, from -1 to 1
//     static ArrayShape shape(const Config& config);
//     static void write(const View& view, const Config& config, int seat, std::span<Number> out);
//   };
//
// `out` starts as zeros, unless the type has a member `writes_all`. The seat need not be acting.
//
// Hints may have any of these functions:
//
// - `void mask(const View&, const Config&, int seat, bool* out)` writes the mask of an acting seat
//   in place of the legal actions.
// - `Seats placed(const State&, const Config&)` gives the seats whose rank can no longer change.
// - `bool ended_by_play(const State&, const Config&)` is for a game whose `over` does not look at
//   max_ticks itself. It says whether the match would be over without that limit.
template <class G, class Hints, class... Kinds>
void add_observations(Game& game) {
  game.extensions.add(make_observations<G, Hints, Kinds...>());
}

}  // namespace agon
