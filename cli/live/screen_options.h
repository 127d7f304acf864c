#pragma once

#include "cli/engine_options.h"
#include "replay/viewer/console/console.h"

namespace agon {

// The options of every command that opens a screen and takes commands.
inline void declare_screen_options(Options& options, viewer::ScreenOptions& screen,
                                   viewer::ConsoleOptions& console) {
  options.flag("--window", screen.window, "use a window instead of the terminal");
  options.text("-t,--terminal TYPE", screen.terminal_type, "a type from terminfo ($TERM)");
  options.list("-c,--command COMMAND...", console.commands, "run a command; `-c help` lists them");
  options.text("--config FILE", console.config, "run these commands first, not the usual file's");
  options.flag("--no-config", console.no_config, "skip the usual file of commands");
  declare_engine_options(options, screen.engine);
}

}  // namespace agon
