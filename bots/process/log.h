#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "bots/entrant.h"
#include "os/waiting.h"

namespace agon {

// A number that a bot gave with a move.
struct Figure {
  std::string name;
  double value = 0;
};

// What a bot said in one match, tick by tick: its text, its figures and its move times. Past the
// cap it keeps the beginning and the end of the text, and thins the numbers out evenly.
class Log {
 public:
  static constexpr std::size_t series_limit = 8;  // beside the move times
  static constexpr std::size_t name_limit_bytes = 32;

  // The observer sees all the text that is added, before any of it is cut.
  explicit Log(const BotLimits& limits = {}, std::function<void(std::string_view)> observer = {})
      : cap_bytes_(static_cast<std::size_t>(limits.log_kb) * 1024),
        observer_(std::move(observer)) {}

  // Move times are kept for a bot that says something with a move, and for any if this is set.
  void keep_times(bool always) { always_timed_ = always; }
  // Whether it is worth measuring them, going by earlier matches too.
  [[nodiscard]] bool wants_times() const { return always_timed_ || has_ever_spoken_; }

  // What is added from now on belongs to this tick, which is no earlier than the last.
  void begin_tick(int tick) { tick_ = tick; }

  void add(std::string_view text);
  void add_figure(std::string_view name, double value);
  void add_move_time(Duration time);

  [[nodiscard]] bool has_text() const { return !notes_.log.empty(); }

  // The last line that is not blank, or nothing.
  [[nodiscard]] std::string last_line() const;

  // Leaves the log empty, and ready for the next match. The text says how much was cut.
  BotNotes take();

 private:
  // Keeps one in `stride` of the samples that it is offered.
  struct ThinnedSeries : Series {
    std::int64_t offered = 0;
    std::int64_t stride = 1;
  };

  void note_speech();
  void add_sample(ThinnedSeries& series, double value) const;
  void cut_to_cap();
  void explain_cut();

  std::size_t cap_bytes_;
  std::function<void(std::string_view)> observer_;
  int tick_ = LogPart::starting;
  BotNotes notes_;
  std::vector<ThinnedSeries> figures_;
  ThinnedSeries times_;
  std::size_t cut_bytes_ = 0;
  int cut_tick_ = 0;  // of the first byte that was cut
  bool always_timed_ = false;
  bool has_spoken_ = false;  // with a move of this match
  bool has_ever_spoken_ = false;
};

// The last lines of a log, indented and safe to print, to end an error message with.
std::string quoted_ending(std::string_view log);

}  // namespace agon
