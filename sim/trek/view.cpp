#include <algorithm>
#include <cstring>

#include "sim/trek/sensors.h"
#include "sim/trek/trek.h"

namespace agon::trek {
namespace {

constexpr int in_tens(unsigned thousandths) {
  return static_cast<int>(thousandths - thousandths % (10 * whole));
}

void show_own_side(const State& state, const Config& config, int seat, View& view) {
  view.me.present = state.alive.contains(seat);
  view.respawn_in = 0;
  if (view.me) {
    *view.me = state.ships[seat];
  } else if (state.present.contains(seat)) {
    view.respawn_in = std::max(state.due[seat] - state.tick, 1);
  }
  Seats allies = config.allies_of(seat);
  for (const int owner : allies& state.armed) {
    for (const Torpedo& torpedo : state.torpedoes[owner]) view.torpedoes.push_back(torpedo);
  }
  allies.remove(seat);
  for (const int number : allies& state.alive) view.allies.push_back(state.ships[number]);
}

// Sorted, since ship order would tell whose each blur is.
[[gnu::noinline]] void show_blur(const Ship& ship, Torus world, View& view) {
  view.blurs.push_back(world.moved(ship.position, {ship.blur_x, ship.blur_y}));
  std::ranges::sort(view.blurs);
}

void show_enemies(const State& state, const Config& config, int side, View& view) {
  for (const int number : state.sight[side].ships) {
    const Ship& ship = state.ships[number];
    if (ship.cloak) {
      show_blur(ship, config.world, view);
    } else {
      view.enemies.push_back({ship.position, in_tens(ship.shield), in_tens(ship.hull), ship.number,
                              ship.heading, ship.speed, ship.shields});
    }
  }
  for (const int owner : state.sight[side].torpedo_owners) {
    const Seats* watchers = state.torpedo_watchers[owner].data();
    for (const Torpedo& torpedo : state.torpedoes[owner]) {
      if (!watchers++->contains(side)) continue;
      view.enemy_torpedoes.push_back({torpedo.position, torpedo.heading, torpedo.owner});
    }
  }
}

[[gnu::noinline]] void show_effects(const State& state, const Config& config, int side,
                                    View& view) {
  for (int index = 0; index < state.beams.size(); ++index) {
    if (!state.beam_watchers[index].contains(side)) continue;
    Beam& beam = view.beams.push_back(state.beams[index]);
    // A short beam would give away a ship that is out of sight.
    const Point end = config.world.moved(beam.position, beam.span());
    if (!audience(state, config, end, beam.owner).contains(side)) beam.length = phaser_range;
  }
  for (int index = 0; index < state.explosions.size(); ++index) {
    if (state.explosion_watchers[index].contains(side)) {
      view.explosions.push_back(state.explosions[index]);
    }
  }
}

// Four items at a time, which for lists as short as these is faster than a call of memcpy.
template <class T, int Capacity>
void copy_in_fours(const FixedVector<T, Capacity>& from, FixedVector<T, Capacity>& to) {
  static_assert(Capacity % 4 == 0);
  const int size = from.size();
  to.resize_for_overwrite(size);
  for (int first = 0; first < size; first += 4)
    std::memcpy(&to[first], &from[first], 4 * sizeof(T));
}

}  // namespace
}  // namespace agon::trek

namespace agon {

using namespace trek;

const View& Trek::view(const State& state, const Config& config, int seat, View& scratch) {
  scratch.tick = state.tick;
  scratch.size = config.world.size;
  scratch.seat = seat;
  scratch.allies.clear();
  scratch.enemies.clear();
  scratch.blurs.clear();
  scratch.torpedoes.clear();
  scratch.enemy_torpedoes.clear();
  scratch.beams.clear();
  scratch.explosions.clear();
  copy_in_fours(state.planets, scratch.planets);
  copy_in_fours(state.players, scratch.players);
  show_own_side(state, config, seat, scratch);
  const int side = config.side_of[seat];
  if (state.watching.contains(side)) {
    show_enemies(state, config, side, scratch);
    if (!state.beams.empty() || !state.explosions.empty())
      show_effects(state, config, side, scratch);
  }
  return scratch;
}

}  // namespace agon
