#pragma once

#include "cli/command.h"
#include "cli/live/play/hooks.h"

namespace agon {

// The command line of NAME-view, which runs the commands that NAME hands to it.
int run_viewer_cli(int argc, char** argv, Games games,
                   std::span<const live::Hooks> hooks = live::standard_hooks());

std::unique_ptr<Command> make_play_command(std::span<const live::Hooks> hooks);
std::unique_ptr<Command> make_replay_view_command();
std::unique_ptr<Command> make_join_command();

}  // namespace agon
