#include "sim/trek/trek.h"

#include "sim/trek/roster.h"
#include "sim/trek/sensors.h"

namespace agon::trek {
namespace {

enum Purpose { for_planets, for_spawns, for_blurs };

constexpr int planet_tries = 1000;

Planets draw_planets(Stream luck, const Config& config) {
  Planets planets;
  const auto crowded = [&](Point point) {
    return std::ranges::any_of(planets, [&](const Planet& planet) {
      return config.world.offset(point, planet.position).within(planet_spacing - 1);
    });
  };
  while (planets.size() < config.planets) {
    Point point = draw_point(luck, config.world);
    for (int tries = 1; tries < planet_tries && crowded(point); ++tries) {
      point = draw_point(luck, config.world);
    }
    planets.push_back({point});
  }
  return planets;
}

}  // namespace
}  // namespace agon::trek

namespace agon {

using namespace trek;

Problem Trek::prepare(Config& config, int seats) {
  if (config.teams == 1) {
    return Problem("teams is 1, which leaves no enemy. Set it to 2, 3 or 4, or to 0 for none.");
  }
  if (config.teams > 0 && seats % config.teams != 0 && !config.start_empty) {
    return Problem("teams is ", config.teams, ", but the seat count, ", seats,
                   ", does not split into equal teams. Make it a multiple of ", config.teams, ".");
  }
  const int sized_for = config.sized_for > 0 ? config.sized_for : seats;
  config.seats = seats;
  config.planets = sized_for + spare_planets;
  config.world = {world_base + world_per_ship * sized_for};
  config.members = {};
  for (int seat = 0; seat < seats; ++seat) {
    config.side_of[seat] = static_cast<std::uint8_t>(config.teams > 0 ? seat % config.teams : seat);
    config.members[config.side_of[seat]].add(seat);
  }
  return {};
}

void Trek::reset(State& state, const Config& config, Seed seed) {
  clear_world(state, config, draw_planets(Stream(seed, for_planets), config));
  state.spawn_luck = Stream(seed, for_spawns);
  state.blur_luck = Stream(seed, for_blurs);
  for (int seat = 0; seat < config.seats; ++seat) {
    state.players.push_back({.side = config.side_of[seat]});
    if (!config.start_empty) join(state, config, seat);
  }
  spawn_due_ships(state, config);
  update_sight(state, config);
}

Problem Trek::apply(State& state, const Config& config, const Event& event) {
  if (event.kind == EventKind::leave) {
    if (event.ship >= config.seats || !state.present.contains(event.ship)) {
      return Problem("ship ", event.ship, " cannot leave, since it is not in the game.");
    }
    leave(state, config, event.ship);
    return {};
  }
  const Maybe<int> number = joining_number(state.players, state.next_number);
  if (!number) return Problem("the game is full. Join when a ship has left.");
  if (event.ship != *number) {
    return Problem("ship ", event.ship, " cannot join: the next number to give out is ", *number,
                   ".");
  }
  join(state, config, *number);
  update_sight(state, config);
  return {};
}

void Trek::forfeit(State& state, const Config& config, int seat) {
  if (state.present.contains(seat)) leave(state, config, seat);
}

Outcome Trek::outcome(const State& state, const Config& config, int seat) {
  const int score = state.players[seat].score;
  std::int64_t kills = 0;
  std::int64_t damage = 0;
  for (const int member : config.allies_of(seat)) {
    kills += state.players[member].kills;
    damage += state.damage_dealt[member];
  }
  return {score, {score, kills, damage}};
}

}  // namespace agon
