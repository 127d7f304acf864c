#pragma once

#include "runtime/bot_list.h"
#include "sim/trek/trek.h"

namespace agon::trek {

// Attacks when it is fit to, withdraws to repair when it is not, and otherwise takes planets.
class Captain {
 public:
  explicit Captain(const Seat<Trek>& /*seat*/) {}

  Action play(const View& view);

 private:
  Action navigate(const View& view, const Contact* enemy);

  bool recovering_ = false;
};

}  // namespace agon::trek
