#pragma once

#include "cli/command.h"

// The commands that need ncurses or SDL. Their entries have no `make`: they are run by a second
// executable, NAME-view beside NAME, so that the first links neither library.
namespace agon {

extern const CommandEntry play_command;
extern const CommandEntry replay_view_command;
extern const CommandEntry join_command;

// Replaces this process with the viewer, or throws an error that says what to install.
[[noreturn]] void hand_to_viewer(std::string_view command, char** argv);

}  // namespace agon
