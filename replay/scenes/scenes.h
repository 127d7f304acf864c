#pragma once

#include "runtime/game.h"
#include "runtime/scene.h"

namespace agon {

// In place of a seat: everything, with no fog of war.
inline constexpr int whole_state = -1;

// Throws bad input for a game that has no scene.
void require_scene(const Game& game);

// Replaces the scene with the simulation's present state, as `seat` sees it. The scene gets a
// caption for each seat. After a game's first scene, this allocates nothing.
void build_scene(const Simulation& simulation, int seat, render::Scene& scene);

}  // namespace agon
