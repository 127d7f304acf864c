#pragma once

#include "cli/command.h"
#include "replay/render/options.h"

namespace agon {

// The options of every command that draws.
inline void declare_engine_options(Options& options, render::EngineOptions& engine) {
  options.text("--camera top|3d", engine.camera, "from above (the default), or tilted and lit");
  options.list("--module SLOT=NAME...", engine.modules,
               "a module of the render engine, such as light=soft");
  options.flag("--no-repair", engine.no_repair,
               "refuse modules that do not fit together, instead of replacing them");
}

}  // namespace agon
