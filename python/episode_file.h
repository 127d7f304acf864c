#pragma once

#include "runtime/env/env.h"
#include "runtime/files.h"

namespace agon::python {

// Writes an episode of this Env as a new .agr file, even if its match is still going.
void save_episode(const Env& env, const Episode& episode, const Path& path);

}  // namespace agon::python
