#pragma once

#include <optional>

#include "bots/entrant.h"

// One move of a bot of any kind, outside a match. The simulation is in the state to ask about, and
// the seat is one that acts in it.
namespace agon {

struct Answer {
  std::optional<ActionBits> action;  // none after a fault, or if a debugger took its output
  std::optional<Fault> fault;
  double ms = 0;  // by the wall clock
  std::string log;
  std::vector<std::pair<std::string, double>> figures;
};

// `seed` is that of the match. The bot starts afresh, and is held to the limits.
Answer ask_bot(const Entrant& bot, const BotLimits& limits, const Simulation& simulation, int seat,
               Seed seed);

// The same with no clock. A program shares the terminal, and a plugin runs in this process.
Answer debug_bot(const Entrant& bot, const BotLimits& limits, const Simulation& simulation,
                 int seat, Seed seed);

// What the bot is sent for that move. For one that reads no text, it is what a program is sent.
std::string input_of_bot(const Entrant& bot, const BotLimits& limits, const Simulation& simulation,
                         int seat, Seed seed);

}  // namespace agon
