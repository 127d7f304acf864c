#pragma once

#include "command/screen_options.h"

namespace agon {

// Runs the command that the arguments name, reports any error, and returns the exit code. Without
// `open_screen`, a command that needs one is handed to NAME-view.
int dispatch(int argc, char** argv, Games games, viewer::ScreenOpener open_screen);

}  // namespace agon
