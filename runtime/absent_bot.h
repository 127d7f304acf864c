#pragma once

#include "runtime/bot.h"

namespace agon {

// Stands for a seat that is played in another process. It is not in bot.h, since g++ would then
// guess that every bot of a match loop is one of these.
class AbsentBot final : public Bot {
 public:
  void start(const Seating& /*seating*/) override {}
  ActionBits play(const void* /*view*/, int /*tick*/) override { return 0; }
};

}  // namespace agon
