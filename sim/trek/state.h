#pragma once

#include "sim/core/random.h"
#include "sim/trek/config.h"
#include "sim/trek/locator.h"
#include "sim/trek/pieces.h"

namespace agon::trek {

template <class T>
using ByShip = std::array<T, max_ships>;

// What destroyed a ship.
enum class Cause : std::uint8_t { none, phaser, torpedo, wreck, planet_guns, self_destruct };
constexpr auto names_of(Cause) {
  return name_list("", "phaser", "torpedo", "ship-blast", "planet-guns", "self-destruct");
}

// The enemies that one side sees something of.
struct Sight {
  Seats ships;
  Seats torpedo_owners;
};

// A game in play. Things are kept in arrays by ship number, with a set of Seats to say which
// entries are in use, so that loops visit only those. The second half is worked out from the first,
// and spares each tick a search. Snapshot is the first half in plain lists.
struct State {
  std::int32_t tick = 0;
  std::int32_t next_number = 0;
  Stream spawn_luck;
  Stream blur_luck;
  Seats present;
  Seats alive;
  Seats armed;                 // ships with torpedoes in flight
  Players players;             // changed only through player_to_change
  Planets planets;             // and set_owner
  ByShip<Ship> ships{};        // of the living
  ByShip<std::int32_t> due{};  // of those present and dead: the tick in which each returns
  ByShip<std::int32_t> damage_dealt{};
  ByShip<FixedVector<Torpedo, torpedoes_per_ship>> torpedoes{};
  ByShip<Seats> attackers{};              // the enemies that have hurt each ship in this life
  ByShip<ByShip<std::int32_t>> wounds{};  // by ship, then by attacker
  Wrecks wrecks;
  Beams beams;
  Explosions explosions;
  ByShip<Cause> last_deaths{};  // a snapshot does not keep them

  // The rest follows from the above.
  std::uint64_t public_hash = 0;  // of players and planets; 0 from a change to update_sight
  Seats owned_planets;
  Locator ship_locator;
  Locator planet_locator;
  ByShip<Sight> sight{};  // by side
  Seats watching;         // the sides that see any enemy, beam or explosion
  // The sides that see each thing.
  ByShip<std::array<Seats, torpedoes_per_ship>> torpedo_watchers{};
  std::array<Seats, Beams::capacity> beam_watchers{};
  std::array<Seats, Explosions::capacity> explosion_watchers{};
};

// Unlike assignment, this leaves the unused capacity alone.
template <class T, int Capacity>
void copy_items(const FixedVector<T, Capacity>& from, FixedVector<T, Capacity>& to) {
  to.resize_for_overwrite(from.size());
  std::ranges::copy(from, to.begin());
}

// A ship's live enemies that may be within sensor or phaser range of a point.
constexpr Seats enemies_near(const State& state, const Config& config, Point point, int ship) {
  return state.ship_locator.near(point).without(config.allies_of(ship));
}

constexpr void add_to_tally(std::int32_t& total, int amount) {
  total = std::min(total + amount, tally_limit);
}

constexpr Player& player_to_change(State& state, int number) {
  state.public_hash = 0;
  return state.players[number];
}

constexpr void add_to_score(State& state, const Config& config, int side, int points) {
  for (const int member : config.members[side]) {
    add_to_tally(player_to_change(state, member).score, points);
  }
}

constexpr void set_owner(State& state, int planet, int owner) {
  state.public_hash = 0;
  state.planets[planet].owner = owner;
  state.owned_planets.remove(planet);
  if (owner != neutral) state.owned_planets.add(planet);
}

constexpr void show_explosion(State& state, Point position, ExplosionKind kind, int owner) {
  if (state.explosions.full()) return;
  state.explosions.push_back({position, kind, static_cast<std::uint8_t>(owner)});
}

}  // namespace agon::trek
