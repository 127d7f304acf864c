#pragma once

#include "command/command.h"
#include "live/hooks.h"

// What game.cpp joins to the headless game.
namespace agon {

void trek_scene(const Simulation& simulation, int seat, render::Scene& scene);
live::Hooks trek_hooks();

extern const CommandEntry join_command;
extern const CommandEntry master_command;
extern const CommandEntry scores_command;
extern const CommandEntry stop_command;
extern const CommandEntry clean_command;

}  // namespace agon
