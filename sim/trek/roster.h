#pragma once

#include "sim/trek/state.h"

// How ships come and go.
namespace agon::trek {

Point draw_point(Stream& luck, Torus world);

// A state without ships, with these planets.
void clear_world(State& state, const Config& config, const Planets& planets);

void add_ship(State& state, const Ship& ship);

// Takes a ship out of space until it is due, and pays for the kill.
void destroy_ship(State& state, const Config& config, int number, ExplosionKind kind);

void spawn_due_ships(State& state, const Config& config);

void join(State& state, const Config& config, int number);
void leave(State& state, const Config& config, int number);

}  // namespace agon::trek
