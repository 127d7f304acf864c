#include "replay/scenes/scenes.h"

#include "runtime/error.h"

namespace agon {

void require_scene(const Game& game) {
  if (game.build_scene != nullptr) return;
  throw bad_input(
      "the game '{}' has no scene, so it cannot be drawn. Use 'replay dump' to read a match, or "
      "give the game a build_scene hook as docs/rendering.md describes.",
      game.name);
}

void build_scene(const Simulation& simulation, int seat, render::Scene& scene) {
  require_scene(simulation.game());
  scene.clear();
  for (int each = 0; each < simulation.seats(); ++each) {
    scene.seats.push_back({render::seat_colour(each)});
  }
  simulation.game().build_scene(simulation, seat, scene);
}

}  // namespace agon
