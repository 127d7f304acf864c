#include "sim/trek/roster.h"
#include "sim/trek/sensors.h"
#include "sim/trek/trek.h"

namespace agon::trek {
namespace {

// Holds every number to its field's range, and every point to the world.
template <class T>
Problem check_ranges(const T& value, Torus world, std::string_view name, const FieldNote& note) {
  if constexpr (std::is_same_v<T, Point>) {
    if (!world.contains(value)) {
      return Problem("the position [", value.x, ", ", value.y,
                     "] is outside the world. Keep both numbers in 0..", world.size - 1, ".");
    }
  } else if constexpr (std::is_integral_v<T>) {
    if (value < note.min || value > note.max) {
      return Problem(name, " is ", value, ", but must be in ", note.min, "..", note.max, ".");
    }
  } else if constexpr (Sequence<T>) {
    for (const auto& item : value) {
      if (Problem problem = check_ranges(item, world, name, note)) return problem;
    }
  } else if constexpr (!std::is_enum_v<T> && !std::is_same_v<T, Stream>) {
    Problem first;
    for_each_field<T>([&](std::string_view part, auto member, const FieldNote& part_note) {
      if (!first) first = check_ranges(value.*member, world, part, part_note);
    });
    return first;
  }
  return {};
}

Problem check_sizes(const Config& config, const Snapshot& listed) {
  if (listed.players.size() != config.seats || listed.damage_dealt.size() != config.seats) {
    return Problem("players and damage_dealt must each have ", config.seats, " items, one a seat.");
  }
  if (listed.next_number >= config.seats) {
    return Problem("next_number must be below the seat count, ", config.seats, ".");
  }
  if (listed.planets.size() != config.planets) {
    return Problem("planets must have ", config.planets, " items with these seats and settings.");
  }
  for (const Planet& planet : listed.planets) {
    if (planet.owner != neutral && config.members[planet.owner].empty()) {
      return Problem("a planet's owner is ", planet.owner, ", but must be a side, or -1 for none.");
    }
  }
  return {};
}

Problem restore_players(State& state, const Config& config, const Snapshot& listed) {
  state.players = listed.players;
  for (int seat = 0; seat < config.seats; ++seat) {
    const Player& player = listed.players[seat];
    const int side = config.side_of[seat];
    if (player.side != side || player.score != listed.players[side].score) {
      return Problem("player ", seat, " must be on side ", side, ", and have that side's score.");
    }
    if (player.present) state.present.add(seat);
    state.damage_dealt[seat] = listed.damage_dealt[seat];
  }
  return {};
}

Problem misplaced(int ship) {
  return Problem("player ", ship, " must be listed once in ships if present and alive, ",
                 "once in waiting if present and dead, and otherwise in neither.");
}

Problem restore_ships(State& state, const Config& config, const Snapshot& listed) {
  Seats unlisted = state.present;
  for (const Ship& ship : listed.ships) {
    if (!unlisted.contains(ship.number)) return misplaced(ship.number);
    unlisted.remove(ship.number);
    add_ship(state, ship);
  }
  for (const Waiting& waiting : listed.waiting) {
    if (!unlisted.contains(waiting.ship)) return misplaced(waiting.ship);
    unlisted.remove(waiting.ship);
    state.due[waiting.ship] = waiting.due;
  }
  for (int seat = 0; seat < config.seats; ++seat) {
    if (unlisted.contains(seat) || listed.players[seat].alive != state.alive.contains(seat)) {
      return misplaced(seat);
    }
  }
  return {};
}

Problem restore_combat(State& state, const Config& config, const Snapshot& listed) {
  for (const Torpedo& torpedo : listed.torpedoes) {
    if (!state.present.contains(torpedo.owner) || state.torpedoes[torpedo.owner].full()) {
      return Problem("ship ", torpedo.owner, " may have up to ", torpedoes_per_ship,
                     " torpedoes if it is present, and otherwise none.");
    }
    state.torpedoes[torpedo.owner].push_back(torpedo);
    state.armed.add(torpedo.owner);
  }
  for (const Wound& wound : listed.wounds) {
    Seats& attackers = state.attackers[wound.ship];
    const Seats possible = state.present.without(config.allies_of(wound.ship) | attackers);
    if (!state.alive.contains(wound.ship) || !possible.contains(wound.by)) {
      return Problem("the wound of ship ", wound.ship, " by ", wound.by,
                     " must be listed once, for a live ship and an enemy that is present.");
    }
    attackers.add(wound.by);
    state.wounds[wound.ship][wound.by] = wound.damage;
  }
  Seats dead = state.present.without(state.alive);
  for (const Wreck& wreck : listed.wrecks) {
    if (!dead.contains(wreck.owner)) {
      return Problem("ship ", wreck.owner, " may have one wreck if it is waiting, otherwise none.");
    }
    dead.remove(wreck.owner);
    state.wrecks.push_back(wreck);
  }
  return {};
}

Problem restore_effects(const auto& listed, const Config& config, auto& effects) {
  for (const auto& effect : listed) {
    if (effect.owner >= config.seats) {
      return Problem("the owner of a beam or explosion must be a seat, not ", effect.owner, ".");
    }
    effects.push_back(effect);
  }
  return {};
}

}  // namespace
}  // namespace agon::trek

namespace agon {

using namespace trek;

void Trek::snapshot(const State& state, const Config& config, Snapshot& listed) {
  listed.tick = state.tick;
  listed.next_number = state.next_number;
  listed.spawn_luck = state.spawn_luck;
  listed.blur_luck = state.blur_luck;
  copy_items(state.players, listed.players);
  copy_items(state.planets, listed.planets);
  copy_items(state.wrecks, listed.wrecks);
  copy_items(state.beams, listed.beams);
  copy_items(state.explosions, listed.explosions);
  listed.damage_dealt.resize_for_overwrite(config.seats);
  std::copy_n(state.damage_dealt.begin(), config.seats, listed.damage_dealt.begin());

  listed.ships.clear();
  listed.wounds.clear();
  for (const int number : state.alive) {
    const Ship& ship = listed.ships.push_back(state.ships[number]);
    for (const int by : state.attackers[number]) {
      listed.wounds.push_back(
          {ship.number, static_cast<std::uint8_t>(by), state.wounds[number][by]});
    }
  }
  listed.waiting.clear();
  for (const int number : state.present.without(state.alive)) {
    listed.waiting.push_back({static_cast<std::uint8_t>(number), state.due[number]});
  }
  listed.torpedoes.clear();
  for (const int owner : state.armed) {
    for (const Torpedo& torpedo : state.torpedoes[owner]) listed.torpedoes.push_back(torpedo);
  }
}

Problem Trek::restore(State& state, const Config& config, const Snapshot& listed) {
  if (Problem problem = check_ranges(listed, config.world, "", {})) return problem;
  if (Problem problem = check_sizes(config, listed)) return problem;
  clear_world(state, config, listed.planets);
  state.tick = listed.tick;
  state.next_number = listed.next_number;
  state.spawn_luck = listed.spawn_luck;
  state.blur_luck = listed.blur_luck;
  for (const auto restore_part : {restore_players, restore_ships, restore_combat}) {
    if (Problem problem = restore_part(state, config, listed)) return problem;
  }
  if (Problem problem = restore_effects(listed.beams, config, state.beams)) return problem;
  if (Problem problem = restore_effects(listed.explosions, config, state.explosions))
    return problem;
  update_sight(state, config);
  return {};
}

}  // namespace agon
