#pragma once

#include <string>

#include "runtime/files.h"

namespace agon {

// Sets the signals and limits that a long run relies on, whatever agon's parent left them at.
void prepare_process();

// This program's own file.
Path own_executable();

// Becomes that program. Returns only if it cannot, with the reason.
std::string replace_process(const Path& program, char** argv);

}  // namespace agon
