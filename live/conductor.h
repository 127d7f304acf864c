#pragma once

#include "live/live_game.h"

namespace agon::live {

// Decides when a live game ticks. Bots think between ticks, and one that is late is not waited for.
class Conductor {
 public:
  explicit Conductor(LiveGame& game);

  [[nodiscard]] int delay_ms() const { return delay_ms_; }
  [[nodiscard]] bool paused() const { return paused_; }
  // The first tick is still to come, since people are getting ready or bots are starting.
  [[nodiscard]] bool waiting() const { return game_.tick() == 0 && !paused_; }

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
  viewer::Pace pace_;
  Clock::time_point not_before_;
  bool due_ = false;
  Clock::time_point asked_at_;
};

}  // namespace agon::live
