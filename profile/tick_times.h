#pragma once

#include "profile/profiled_table.h"

namespace agon {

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

// Plays while a timer notes which phase is running, and returns how often it saw each: once or
// more in all. A mark then costs a store, where reading a clock would outweigh the phases.
PhaseCounts sample_phases(ProfiledTable& table, Seconds time);

}  // namespace agon
