#pragma once

#include <functional>
#include <optional>

#include "bots/entrant.h"
#include "bots/process/log.h"
#include "os/keeper.h"

namespace agon {

// How to start a bot's command, whichever protocol it then speaks.
class Program {
 public:
  // Throws bad input if the spec is wrong.
  Program(Entrant entrant, const BotLimits& limits);

  [[nodiscard]] const Entrant& entrant() const { return entrant_; }
  // Those of the run, but a submission is always sandboxed and fresh.
  [[nodiscard]] const BotLimits& limits() const { return limits_; }

  // The first call may build it.
  const Launch& launch();

  // For a fault while starting. A sandbox that cannot be set up looks just like a program that
  // exits, so this throws an Error if the sandbox is to blame.
  void require_blameless_sandbox(const Fault& fault) const;

  // Calls `start` and then `stop`, and empties the log. Turns a Fault into CannotStart.
  void try_out(const std::function<void()>& start, const std::function<void()>& stop,
               Log& log) const;

 private:
  Entrant entrant_;
  BotLimits limits_;
  std::optional<Launch> launch_;
};

}  // namespace agon
