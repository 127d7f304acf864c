#pragma once

#include "bots/entrant.h"
#include "os/command_line.h"
#include "runtime/error.h"

// The two ways to name a program: "cmd:COMMAND", and "entrant:FOLDER" for a submission, which is
// other people's code with a bot.toml. A submission is always built and run in the sandbox.
namespace agon {

inline constexpr std::string_view submission_prefix = "entrant:";

// The bot itself is to blame, and not the machine.
struct CannotStart : Error {
  explicit CannotStart(const std::string& message) : Error(ExitCode::machine_failed, message) {}
};

struct Manifest {
  std::string name;
  std::string run;
  std::string build;
};

// Reads the folder's bot.toml. Throws bad input.
Manifest read_manifest(const Path& folder);

bool is_submission(const Entrant& entrant);
Path submission_folder(const Entrant& entrant);

// Throws bad input if the spec or the bot.toml is wrong.
CommandLine command_of(const Entrant& entrant);

std::string default_name(const Entrant& entrant);

// The files, or the one folder, that the spec makes part of the bot.
std::vector<Path> program_files(const Entrant& entrant);

}  // namespace agon
