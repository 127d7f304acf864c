#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

#include "os/waiting.h"

// What /proc says of the processes below a keeper. Each look costs tens of microseconds a thread.
namespace agon {

// One sample of a program and all its descendants. It is put together from many files, and the
// caller may lose its core between any two, so the figures date from somewhere between `begun` and
// `finished`.
struct Usage {
  Clock::time_point begun = Clock::now();
  Clock::time_point finished;
  Duration cpu{};        // of every thread and child, living or dead
  Duration queued{};     // that the living threads have waited for a core or for the keeper
  bool asleep = true;    // no thread is running, ready to run or waiting for the disk
  bool stopped = false;  // nor has any chosen to wait: all are stopped by a signal, or have ended
  // Counts a page once for each process that shares it.
  std::size_t resident_bytes = 0;
  std::vector<pid_t> processes;
  std::vector<pid_t> threads;  // of those processes and the keeper
};

// Throws an Error if this kernel does not show what the limits need.
void require_process_accounting();

// Of all its threads, without its children. Zero if it has gone.
Duration cpu_of(pid_t process);

// Whether its first thread has chosen to wait.
bool is_asleep(pid_t process);

Usage usage_below(pid_t keeper);

// A second look at a sample that found every thread asleep. A thread marks itself as sleeping just
// before it checks whether it needs to, so a kernel with full preemption can show it as asleep for
// as long as it waits for a core. This asks the scheduler, where the user is allowed to.
bool confirm_asleep(const Usage& usage);

// A page that the processes share, as after a fork, counts once.
bool exceeds_memory(const Usage& usage, int limit_mb);

// Whether a process is blocked in reading its standard input.
bool waits_for_input(const Usage& usage);

std::vector<pid_t> children_of(pid_t process, pid_t thread);

}  // namespace agon
