#pragma once

#include "live/hooks.h"

// What game.cpp joins to the headless game.
namespace agon {

void snake_scene(const Simulation& simulation, int seat, render::Scene& scene);
live::Hooks snake_hooks();

}  // namespace agon
