#pragma once

#include "replay/viewer/keys.h"
#include "runtime/game.h"

namespace agon::live {

// The keys of one tick. Every player reads all of them.
using KeyQueue = FixedVector<viewer::Key, 128>;

}  // namespace agon::live
