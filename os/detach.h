#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "os/files.h"

// Processes that run beside a terminal's program and must never touch its screen.
namespace agon {

// The words as the exec calls take them, with a null pointer last.
std::vector<char*> as_argv(const std::vector<std::string>& words);

// Starts a program that outlives this one, and gives it no other descriptors of this one's. An
// empty descriptor stands for /dev/null, where its output goes too.
pid_t spawn_in_new_session(const std::vector<std::string>& words, char* const* environment,
                           const Descriptor& input, const Descriptor& errors);

// The same, but returns once the program has closed its standard error, which is how it says that
// it is ready. If it wrote `error_mark` there, this throws what followed, with its exit code.
void start_detached(const std::vector<std::string>& words, std::string_view error_mark);

// For the work of a Fork: leaves the terminal, and sends all that is printed to `output`.
void detach_from_terminal(int output);

// For the work of a Fork: becomes the program, or says why it cannot and exits with 127.
[[noreturn]] void execute(const std::vector<std::string>& words);

}  // namespace agon
