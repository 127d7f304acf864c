#pragma once

#include <optional>

#include "bots/entrant.h"
#include "os/usage.h"

// Each way in which a program can break the rules, put into plain words.
namespace agon {

// What may explain why no reply came.
struct Silence {
  std::string unfinished_line;
  std::string early_line;  // a reply that came before its question was read
  std::string stray_line;
  std::string last_log_line;
  bool waiting_for_input = false;
};

// A sentence to add to a fault, or nothing if the line is empty.
std::string log_ending(std::string_view last_line);

// There is no silence if the reply came, but too late.
Fault late_start(const BotLimits& limits, const std::optional<Silence>& silence);
Fault late_move(const BotLimits& limits, Duration bank, const std::optional<Silence>& silence);
Fault ran_out_of_turn(const BotLimits& limits, Duration bank);
Fault past_ceiling(Duration ceiling);
Fault out_of_memory(const BotLimits& limits);
Fault overlong(std::string_view line, std::size_t limit_bytes);
Fault unasked_action(std::string_view line);
// There is no status if the program lives on without its output.
Fault crashed(std::optional<int> wait_status, const BotLimits& limits,
              std::string_view last_log_line);

}  // namespace agon
