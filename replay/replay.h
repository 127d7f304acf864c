#pragma once

#include <string>
#include <vector>

#include "runtime/error.h"
#include "runtime/match.h"

namespace agon {

struct TimedEvent {
  int tick = 0;      // applied to this state, before the seats act
  std::string json;  // the game's Event
};

// A state that deserves a look, such as the one in which a seat blundered.
struct Mark {
  int tick = 0;
  int seat = 0;
  std::string text;  // follows the bot's name, as in "blunders: left was safe"

  bool operator==(const Mark&) const = default;
};

// All that is needed to play a match again without its bots, and what it should come to.
struct Replay {
  const Game* game = nullptr;
  std::string settings;           // as JSON
  std::vector<std::string> bots;  // a name for each seat
  Seed seed = 0;
  std::string start;    // a snapshot as JSON, if the match did not begin with a reset
  std::string opening;  // a Tape of actions that lead from there to state 0
  int ticks = 0;
  std::string actions;             // a Tape
  std::vector<Forfeit> forfeits;   // by tick
  std::vector<TimedEvent> events;  // by tick
  // What chance did in a game that another engine played, by tick. Each is a JSON object with some
  // fields of the snapshot, which replace agon's own once the step to that state is made.
  std::vector<TimedEvent> imposed;
  bool stopped_early = false;  // a live game that was left before it was over

  std::uint64_t hash = 0;
  Placings placings;
  std::vector<SeatNotes> notes;
  std::vector<Mark> marks;                 // by tick
  std::vector<std::uint32_t> tick_hashes;  // of states 0 to `ticks`; only .agr files have them

  [[nodiscard]] int seats() const { return static_cast<int>(bots.size()); }
  [[nodiscard]] std::size_t tick_bytes() const { return bots.size() * game->action_type->size; }
  // The action that `seat` took in state `tick`.
  [[nodiscard]] Value action(int tick, int seat) const {
    return {*game->action_type, &actions[tick * tick_bytes() + seat * game->action_type->size]};
  }
};

// Throws bad input unless the parts fit together, so that playing it back is safe.
void require_consistent(const Replay& replay);

// Throws bad input for a tick or a seat that a user asks to see and that a replay does not have.
void require_shown(std::string_view what, int asked, int last);

inline Error damaged_replay(std::string_view flaw) {
  return bad_input("the replay is damaged: {}. Copy or record it again.", flaw);
}

}  // namespace agon
