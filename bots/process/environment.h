#pragma once

#include <map>
#include <string>
#include <vector>

#include "os/command_line.h"

namespace agon {

// What a command takes from the user's shell and not from the system: a Python environment,
// packages in the home folder, and libraries that a variable such as PYTHONPATH names. A sandbox
// without them would often still run the command, with the system's interpreter, and a bot that
// does without a library when it cannot import it would then play worse with no sign of why.
struct Environment {
  // Interpreters and their packages. Only their code: an installation's settings may hold logins.
  std::vector<Path> installed;
  std::map<Path, std::string> libraries;  // each with the variable that names it
  std::map<std::string, std::string> variables;
};

// Throws bad input if the sandbox would run another program than the user's shell does.
Environment environment_of(const CommandLine& command);

bool is_python_environment(const Path& prefix);

}  // namespace agon
