#pragma once

#include "bots/ask.h"
#include "os/command_line.h"

namespace agon {

struct ProgramInput {
  std::string start;
  std::string turn;
};

// Asks a program for one move, with no limits and at the terminal.
//
// A bot and its debugger both want standard input, and there are two ways to share it. A debugger
// inside the bot, such as pdb, gets what the user types through the same pipe, after the messages.
// gdb keeps the terminal, and is told to start the bot with the messages in a file.
Answer debug_program(CommandLine command, const ProgramInput& input, const Type& action_type);

}  // namespace agon
