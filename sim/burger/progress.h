#pragma once

#include "sim/burger/state.h"

// The rare turns of a match: treats, lives, levels and legs.
namespace agon::burger {

void start_match(State& state, const Config& config, Seed seed);
void resign(State& state, int seat);

void put_out_treat(State& state);
void take_or_age_treat(State& state);

void lose_life(State& state, const Config& config);
void add_clearing_bonus(State& state, const Config& config);
void grant_extra_lives(State& state, std::int64_t earlier_score);

// The level is cleared, or lives or time have run out: goes on to a new level or leg, or ends.
void leave_level(State& state, const Config& config);

}  // namespace agon::burger
