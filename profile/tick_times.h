#pragma once

#include "profile/sampler.h"

namespace agon {

// How many times this thread has allocated. It is passed in, because only a program can decide to
// replace operator new.
using AllocationCounter = std::int64_t (*)();

struct TickTimes {
  std::int64_t ticks = 0;
  std::int64_t timer_ns = 0;  // what timing a tick costs; it is already taken off the times
  std::int64_t p50_ns = 0;
  std::int64_t p99_ns = 0;
  std::int64_t slowest_ns = 0;
  std::int64_t slowest_match = 0;
  int slowest_tick = 0;       // the state that it started from
  PhaseCounts allocations{};  // in those ticks, and so none for the setup
};

// Times each tick of some matches twice and keeps the lesser, so that an interrupt or another
// program does not pass for a slow tick.
TickTimes time_ticks(ProfiledTable& table, Seconds time, AllocationCounter count_allocations);

}  // namespace agon
