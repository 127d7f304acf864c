#pragma once

#include <chrono>

#include "os/fork.h"

namespace agon::galaxy {

// One run of the new-game hook. Destroying it ends the program.
class Hook {
 public:
  Hook(const Path& program, int game, const std::string& first_player);

  // Whether it has exited or had its time. Any failure is logged.
  bool finished();

 private:
  Fork process_;
  std::chrono::steady_clock::time_point deadline_;
};

}  // namespace agon::galaxy
