#pragma once

#include <fmt/format.h>

#include "bots/process/log.h"
#include "runtime/simulation.h"

// The JSON-lines protocol, as docs/writing-a-bot.md gives it. Turns are in turn_writer.h.
namespace agon {

void append_start(fmt::memory_buffer& out, const Seating& seating, const BotLimits& limits);
void append_end(fmt::memory_buffer& out, int rank, std::int64_t score);

// What one line of a bot's output says. Whether it is a reply depends on what was asked.
struct OutputLine {
  bool is_object = false;
  bool has_action = false;
  ActionBits action = 0;
  std::string action_error;     // why the action is not one of the game's; empty if it is
  std::vector<Figure> figures;  // the numbers beside the action
};

OutputLine parse_output_line(std::string_view text, const Type& action_type);

}  // namespace agon
