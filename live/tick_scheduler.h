#pragma once

#include "live/live_game.h"
#include "os/pace.h"

namespace agon::live {

// Decides when a game in `play` ticks. A tick comes due on a steady beat, the delay, and is played
// at once if every bot has answered. If one has not, the tick waits until four fifths of the game's
// usual tick have passed since the bots were asked, and then goes on without it. So speeding a game
// up takes no thinking time from the bots, and a slow bot never drags it below its usual speed.
// A game of turns has no such deadline: it waits for people, and for bots within their limits.
class TickScheduler {
 public:
  explicit TickScheduler(LiveGame& game);

  [[nodiscard]] int delay_ms() const { return delay_ms_; }
  [[nodiscard]] bool paused() const { return paused_; }
  // The first tick is still to come, since people are getting ready or bots are starting.
  [[nodiscard]] bool waiting() const { return game_.tick() == 0 && !paused_ && !awaits_person_; }

  void set_delay(int delay_ms);
  void pause(bool on);
  // Puts the next tick a whole delay, or some other time, from now.
  void hold() { hold(std::chrono::milliseconds(delay_ms_)); }
  void hold(Clock::duration time);
  void stop_waiting() { not_before_ = {}; }

  // When `advance` should be called again.
  [[nodiscard]] Clock::time_point next_call() const;
  // Plays a tick if it is time, and then returns what befell bots, if anything.
  std::optional<std::string> advance();

  // `delay`, `pause`, `play`, `set` and `step`.
  void add_commands(viewer::CommandRegistry& commands);

 private:
  std::string step_by_hand(int ticks);

  LiveGame& game_;
  int delay_ms_;
  bool paused_ = false;
  Pace pace_;
  Clock::time_point not_before_;
  bool due_ = false;
  bool awaits_person_ = false;
  Clock::time_point asked_at_;
};

}  // namespace agon::live
