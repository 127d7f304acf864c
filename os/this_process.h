#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "runtime/files.h"

namespace agon {

// Sets the descriptors, signals and limits that a run relies on, whatever agon's parent left.
void prepare_process();

// The CPU time that the calling thread has used.
std::chrono::nanoseconds thread_cpu_time();

int process_id();

// From the system, and so unrelated to any seed.
std::uint64_t random_bits();

// The time of day here, in a format of strftime's.
std::string local_time_text(std::string_view format);

// Whether standard output is a terminal.
bool prints_to_terminal();

// This program's own file.
Path own_executable();

// Becomes that program. Returns only if it cannot, with the reason.
std::string replace_process(const Path& program, char** argv);

bool errors_go_to_a_terminal();

// Empty if it is not set.
std::string_view environment_variable(const char* name);

}  // namespace agon
