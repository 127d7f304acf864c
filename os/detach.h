#pragma once

#include <string>
#include <string_view>
#include <vector>

// Processes that run beside a terminal's program and must never touch its screen.
namespace agon {

// Starts a program that outlives this one, in a session of its own and with none of this one's
// descriptors. Returns once it has closed its standard error, which is how it says that it is
// ready. If it wrote `error_mark` there, this throws what followed, with the program's exit code.
void start_detached(const std::vector<std::string>& words, std::string_view error_mark);

// For the work of a Fork: leaves the terminal, and sends all that is printed to `output`.
void detach_from_terminal(int output);

// For the work of a Fork: becomes the program, or says why it cannot and exits with 127.
[[noreturn]] void execute(const std::vector<std::string>& words);

}  // namespace agon
