#pragma once

#include "command/command.h"
#include "live/hooks.h"

// What game.cpp joins to the headless game.
namespace agon {

void battlesnake_scene(const Simulation& simulation, int seat, render::Scene& scene);
live::Hooks battlesnake_hooks();
extern const CommandEntry battlesnake_serve_command;
extern const CommandEntry battlesnake_review_command;

}  // namespace agon
