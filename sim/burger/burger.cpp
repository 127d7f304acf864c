#include "sim/burger/burger.h"

#include "sim/burger/vet.h"

namespace agon::burger {

Problem Burger::prepare(Config& config, int seats) {
  config.versus = seats == 2;
  if (config.level_file.empty()) {
    for (int index = 0; index < level_count; ++index) {
      if (Problem problem = parse_level(built_in_level_files()[index], config.levels[index]))
        return Problem("level ", index + 1, ", ", problem.text());
    }
    return {};
  }
  if (config.level != 0)
    return Problem("level picks a built-in level, but level_file replaces them. Set only one.");
  Level level;
  if (Problem problem = parse_level(config.level_file.text(), level))
    return Problem("level_file, ", problem.text());
  config.levels.fill(level);
  return {};
}

Outcome Burger::outcome(const State& state, const Config& config, int seat) {
  Tally tally;
  if (seat == state.chef_seat) {
    tally = state;
  } else if (state.first_leg) {
    tally = *state.first_leg;
  }
  if (config.versus && state.resigned[seat]) return {tally.score, {-1}};
  return {tally.score, {tally.score, tally.served, -tally.lives_lost}};
}

Cause Burger::cause(const State& state, const Config& config, int seat) {
  if (state.resigned[seat]) return Cause::resigned;
  if (seat == state.chef_seat) {
    if (state.unserved == 0) return Cause::none;
    if (state.lives == 0) return Cause::caught;
    return state.ticks_left == 0 ? Cause::out_of_time : Cause::none;
  }
  // Both legs are on one level, and give no extra lives.
  if (!state.first_leg || state.first_leg->served == state.slices.size()) return Cause::none;
  return state.first_leg->lives_lost >= config.lives ? Cause::caught : Cause::out_of_time;
}

void Burger::snapshot(const State& state, const Config& /*config*/, Snapshot& snapshot) {
  static_cast<Kitchen&>(snapshot) = state;
  static_cast<Ending&>(snapshot) = state;
  snapshot.luck = state.luck;
}

Problem Burger::restore(State& state, const Config& config, const Snapshot& snapshot) {
  if (Problem problem = vet(snapshot, config)) return problem;
  static_cast<Kitchen&>(state) = snapshot;
  static_cast<Ending&>(state) = snapshot;
  state.luck = snapshot.luck;
  state.level = config.level_numbered(state.level_number);
  index_slices(state);
  return {};
}

}  // namespace agon::burger
