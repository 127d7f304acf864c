#pragma once

#include "replay/render/scene.h"
#include "runtime/game.h"

namespace agon {

// In place of a seat: everything, with no fog of war.
inline constexpr int whole_state = -1;

// Throws bad input for a game that has no scene.
void require_scene(const Game& game);

// Replaces the scene with the simulation's present state, as `seat` sees it. The scene gets a
// caption for each seat. After a game's first scene, this allocates nothing.
void build_scene(const Simulation& simulation, int seat, render::Scene& scene);

// The `build_scene` hooks of the standard games.
void snake_scene(const Simulation& simulation, int seat, render::Scene& scene);
void battlesnake_scene(const Simulation& simulation, int seat, render::Scene& scene);
void burger_scene(const Simulation& simulation, int seat, render::Scene& scene);
void trek_scene(const Simulation& simulation, int seat, render::Scene& scene);

}  // namespace agon
