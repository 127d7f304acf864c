#pragma once

#include "command/command.h"
#include "replay/viewer/viewer.h"

namespace agon {

// A command that needs ncurses or SDL. NAME links neither, and hands it to NAME-view beside itself.
struct ScreenCommand : Command {
  viewer::ScreenOptions screen;
};

// The options of every command that draws.
inline void declare_engine_options(Options& options, render::EngineOptions& engine) {
  options.text("--camera top|3d", engine.camera, "from above (the default), or tilted and lit");
  options.list("--module SLOT=NAME...", engine.modules,
               "a module of the render engine, such as light=soft");
  options.flag("--no-repair", engine.no_repair,
               "refuse modules that do not fit together, instead of replacing them");
}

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
