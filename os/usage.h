#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

#include "os/waiting.h"

// What /proc says of the processes below a keeper. Each look costs tens of microseconds a thread.
namespace agon {

struct Usage {
  // The runner may be set aside in the middle of a sample.
  Clock::time_point begun = Clock::now();
  Clock::time_point finished;
  Duration cpu{};     // of every thread and child, living or dead
  Duration queued{};  // that the living threads have waited for a core
  bool asleep = true;
  std::int64_t thread_id_sum = 0;  // changes when threads come or go
  // Counts a page once for each process that shares it.
  std::size_t resident_bytes = 0;
  std::vector<pid_t> processes;
};

// Throws an Error if this kernel does not show what the limits need.
void require_process_accounting();

// Of all its threads, without its children. Zero if it has gone.
Duration cpu_of(pid_t process);

// Whether its first thread has chosen to wait.
bool is_asleep(pid_t process);

Usage usage_below(pid_t keeper);

// A page that the processes share, as after a fork, counts once.
bool exceeds_memory(const Usage& usage, int limit_mb);

// Whether a process is blocked in reading its standard input.
bool waits_for_input(const Usage& usage);

std::vector<pid_t> children_of(pid_t process, pid_t thread);

}  // namespace agon
