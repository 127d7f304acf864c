#pragma once

#include "bots/entrant.h"
#include "os/command_line.h"
#include "runtime/error.h"

// The two ways to name a program: "cmd:COMMAND", and "entrant:PATH" for a submission, which is
// other people's code. A submission is always built and run in the sandbox.
namespace agon {

inline constexpr std::string_view submission_prefix = "entrant:";
// A command that listens for HTTP. Only a game that has a kind of bot with this prefix takes one.
inline constexpr std::string_view server_prefix = "server:";

// The bot itself is to blame, and not the machine.
struct CannotStart : Error {
  explicit CannotStart(const std::string& message) : Error(ExitCode::machine_failed, message) {}
};

bool is_submission(const Entrant& entrant);
// Whether its spec or its bot.toml says so. Throws bad input if the latter is wrong.
bool is_server(const Entrant& entrant);
// The folder, archive or program that was handed in.
Path submission_path(const Entrant& entrant);

// Throws bad input if the spec or the bot.toml is wrong.
CommandLine command_of(const Entrant& entrant);

std::string default_name(const Entrant& entrant);

// The files, or the one folder, that the spec makes part of the bot.
std::vector<Path> program_files(const Entrant& entrant);

}  // namespace agon
