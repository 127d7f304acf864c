#pragma once

#include "runtime/files.h"
#include "runtime/game.h"

namespace agon {

void print_standings(const Path& run, Games games, bool json);

}  // namespace agon
