#pragma once

#include "runtime/env/observer.h"
#include "tournament/store/run_reader.h"

namespace agon::python {

// What is known of one choice that a bot made, beside its observation and mask.
struct SampleFacts {
  std::int64_t match = 0;
  std::int64_t score = 0;  // at the end of the match
  float outcome = 0;       // see lead_over_opponents
  std::int32_t tick = 0;
  std::int16_t bot = 0;  // its place in the run
  std::uint8_t seat = 0;
  std::uint8_t rank = 0;
};

// Room for as many samples as `facts` has.
struct SampleBatch {
  std::span<SampleFacts> facts;
  std::byte* observation;
  bool* mask;
  std::uint16_t* action;
};

// Plays a run's matches back, and gives a sample for each action of the chosen bots: by match, then
// tick, then seat.
class SampleReader {
 public:
  // No names choose every bot. Throws bad input for an unknown name, or a run without states.
  SampleReader(const Path& path, Games games, std::string_view observation,
               std::span<const std::string> bots);

  [[nodiscard]] const Definition& definition() const { return run_.definition(); }
  [[nodiscard]] const Observer& observer() const { return observer_; }

  // Returns how many it wrote, which is short of the room only at the end of the run. Throws bad
  // input if a match does not end as it was recorded.
  std::size_t read(const SampleBatch& batch);

 private:
  bool next_match();
  bool next_tick();
  [[nodiscard]] Seats choosing() const;

  RunReader run_;
  std::unique_ptr<Simulation> simulation_;
  Observer observer_;
  std::vector<bool> chosen_;  // by bot
  bool ended_ = false;

  Replay replay_;
  std::array<SampleFacts, seat_limit> facts_;  // of this match, by seat
  Seats wanted_;                               // in this match
  int tick_ = 0;
  Seats unread_;  // in this tick
};

}  // namespace agon::python
