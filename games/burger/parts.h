#pragma once

#include "live/hooks.h"

// What game.cpp joins to the headless game.
namespace agon {

void burger_scene(const Simulation& simulation, int seat, render::Scene& scene);
live::Hooks burger_hooks();

}  // namespace agon
