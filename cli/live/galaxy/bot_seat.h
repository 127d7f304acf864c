#pragma once

#include <optional>

#include "bots/entrant.h"
#include "runtime/fork.h"
#include "sim/trek/inputs.h"

namespace agon::galaxy {

// A bot of any kind, for one game. It thinks in a fork of the master, so that one that is slow or
// crashes costs no tick. The fork is sent whole states, and shows the bot only its view.
class BotSeat {
 public:
  BotSeat(const Entrant& entrant, const BotLimits& limits, Simulation& simulation, int ship,
          Seed match_seed);

  [[nodiscard]] int ship() const { return ship_; }

  // Asks for an action, or tells of the end. Neither this nor `answer` waits.
  void show(const Simulation& simulation) const;
  // The newest action since the last call.
  [[nodiscard]] std::optional<trek::Action> answer() const;

  // Set once the bot has stopped playing.
  std::optional<int> exit_status();

 private:
  int ship_;
  Descriptor states_;
  std::optional<Fork> process_;
};

}  // namespace agon::galaxy
