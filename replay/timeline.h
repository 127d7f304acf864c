#pragma once

#include "replay/playback.h"

namespace agon {

// A death, a fault or a mark.
struct Moment {
  int tick = 0;  // the first state that shows it
  int seat = 0;
  const Fault* fault = nullptr;
  const Mark* mark = nullptr;
};

// A replay that has been played through once, so that every seek is quick and its moments are
// known. The replay must outlive it.
class Timeline : public Playback {
 public:
  // Throws bad input for a replay that cannot be played to its end.
  explicit Timeline(const Replay& replay);

  // By tick. A seat dies when it stops acting or its merit falls, as with a life lost.
  [[nodiscard]] std::span<const Moment> moments() const { return moments_; }
  [[nodiscard]] bool ends_as_recorded() const { return ends_as_recorded_; }

 private:
  std::vector<Moment> moments_;
  bool ends_as_recorded_ = false;
};

}  // namespace agon
