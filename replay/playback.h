#pragma once

#include <memory>
#include <vector>

#include "replay/replay.h"

namespace agon {

// Throws bad input if the game refuses the replay's settings or seat count.
std::unique_ptr<Simulation> simulate(const Replay& replay);

// Puts a simulation with the replay's settings in state 0.
void rewind(Simulation& simulation, const Replay& replay);

// Replaces some fields of the state: see Replay::imposed. Throws bad input if the game refuses
// them.
void impose(Simulation& simulation, std::string_view fields);

// Takes a simulation from state `from` towards state `to`. Returns the state that it reached, which
// is short of `to` only if the game was over too soon.
int advance(Simulation& simulation, const Replay& replay, int from, int to);

// Takes a replay's hash and placings from its last state.
void note_result(Replay& replay, const Simulation& simulation);

// Moves through a replay in either direction. The replay must outlive it.
class Playback {
 public:
  explicit Playback(const Replay& replay);

  [[nodiscard]] const Replay& replay() const { return *replay_; }
  [[nodiscard]] const Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] int tick() const { return tick_; }

  // Goes to a state, clamped to 0..ticks. It is quick up to the furthest state seen so far, unless
  // the state is not plain: then going back means playing from the start. Throws
  // bad input if the game is over before that state.
  void seek(int tick);

  // Goes to the next state, and returns false if there is none.
  bool step();

  // The seats whose actions led to this state. Known only after step().
  [[nodiscard]] Seats acted() const { return acted_; }

 private:
  void keep_keyframe();

  const Replay* replay_;
  std::unique_ptr<Simulation> simulation_;
  int tick_ = 0;
  Seats acted_;
  std::vector<std::vector<std::byte>> keyframes_;
};

}  // namespace agon
