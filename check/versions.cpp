#include "check/versions.h"

#include <cassert>

#include "bots/redactor.h"
#include "check/digest.h"
#include "check/history.h"
#include "os/interrupt.h"
#include "runtime/json_writer.h"
#include "runtime/no_state.h"
#include "tournament/openings.h"
#include "tournament/workers/pool.h"

namespace agon {
namespace {

const HistoryBlock& block_of(const Baseline& baseline, int match) {
  assert(match >= 0 && match < std::ssize(baseline.matches));
  return *std::prev(std::ranges::upper_bound(baseline.blocks, match, {}, &HistoryBlock::first));
}

}  // namespace

void for_each_recorded_state(const Baseline& baseline, int match, int last,
                             const std::function<void(int, Value)>& visit) {
  if (block_of(baseline, match).packed.empty()) throw needs_state();
  const History history(block_of(baseline, match));
  ChangeReader states = history.states(match);
  Object state(baseline.state_type->type());
  for (int tick = 0; tick <= last; ++tick) {
    if (!unflatten(states.next(), state)) throw damaged_baseline("a state does not fit its fields");
    visit(tick, state.value());
  }
}

Replay recorded_replay(const Baseline& baseline, const Definition& definition, int match) {
  const BaselineMatch& recorded = baseline.matches[match];
  const Fixture fixture = Schedule(definition)[match];
  const std::unique_ptr<Simulation> simulation = definition.simulate();
  const MatchStart start = draw_start(definition, fixture, *simulation);
  Replay replay{
      .game = definition.game,
      .settings = definition.settings,
      .seed = fixture.seed,
      .start = start.position ? json_text(start.position->value()) : "",
      .opening = start.opening,
      .ticks = recorded.ticks,
      .actions = History(block_of(baseline, match)).actions(match, recorded.ticks, *simulation),
      .placings = recorded.placings};
  for (const int bot : fixture.bots) replay.bots.push_back(definition.bots[bot].name);
  if (digest_of(*simulation, start, replay.actions, replay.placings) != recorded.digest) {
    throw bad_input(
        "the game no longer plays match {} as it did, so a replay would not show it. "
        "Leave -o out to print its states.",
        match);
  }
  replay.hash = simulation->hash();
  return replay;
}

Replay present_replay(const Definition& definition, int match) {
  const Fixture fixture = Schedule(definition)[match];
  if (!definition.has_states()) throw needs_state();
  Definition table = definition;
  table.bots.clear();
  for (const int bot : fixture.bots) table.bots.push_back(definition.bots[bot]);
  try_out_bots(table);
  const InterruptGuard guard;
  Replay replay;
  unpack_replay(definition, play_one_match(definition, fixture), replay);
  Redactor(*definition.game, definition.bots).clean(replay);
  return replay;
}

}  // namespace agon
