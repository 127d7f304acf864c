#include <algorithm>

#include "sim/trek/sensors.h"
#include "sim/trek/trek.h"

namespace agon::trek {
namespace {

constexpr int in_tens(unsigned thousandths) {
  return static_cast<int>(thousandths - thousandths % (10 * whole));
}

[[gnu::noinline]] void show_public(const State& state, View& view) {
  copy_items(state.planets, view.planets);
  copy_items(state.players, view.players);
  view.public_hash = state.public_hash;
}

void show_allies(const State& state, Seats allies, View& view) {
  for (const int owner : (allies & state.armed)) {
    for (const Torpedo& torpedo : state.torpedoes[owner]) view.torpedoes.push_back(torpedo);
  }
  allies.remove(view.seat);
  for (const int number : (allies & state.alive)) view.allies.push_back(state.ships[number]);
}

// Sorted, since ship order would tell whose each blur is.
[[gnu::noinline]] void show_blur(const Ship& ship, Torus world, View& view) {
  view.blurs.push_back(world.moved(ship.position, {ship.blur_x, ship.blur_y}));
  std::ranges::sort(view.blurs);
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
  if (!state.beams.empty() || !state.explosions.empty()) show_effects(state, config, side, view);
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
  if (scratch.public_hash != state.public_hash) [[unlikely]]
    show_public(state, scratch);
  const int side = config.side_of[seat];
  show_allies(state, config.members[side], scratch);
  scratch.me.present = state.alive.contains(seat);
  scratch.respawn_in = 0;
  if (scratch.me) [[likely]] {
    *scratch.me = state.ships[seat];
  } else if (state.present.contains(seat)) {
    scratch.respawn_in = std::max(state.due[seat] - state.tick, 1);
  }
  if (state.watching.contains(side)) show_enemies(state, config, side, scratch);
  return scratch;
}

// Positions stay as they are, since moving a ship could bring it into sight.
void Trek::redraw_hidden(State& state, const Config& config, int seat, Stream& luck) {
  for (const int number : state.alive.without(config.allies_of(seat))) {
    Ship& ship = state.ships[number];
    ship.fuel = luck.below(full_fuel);
    ship.reload = luck.below(phaser_reload);
    if (!ship.cloak && state.sight[config.side_of[seat]].ships.contains(number)) continue;
    ship.heading = luck.below(256);
    ship.speed = luck.below(top_speed);
    ship.hull = 1 + luck.below(full_hull);
    ship.shield = luck.below(full_shield);
  }
}

}  // namespace agon
