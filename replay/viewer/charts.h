#pragma once

#include "replay/replay.h"
#include "replay/viewer/screen.h"

namespace agon::viewer {

// A replay's series, each drawn over the whole match on a row or two, and a row of its marks.
class Charts {
 public:
  // Of one seat, or of all if it is negative. The replay may be null, and there is then nothing.
  Charts(const Replay* replay, int seat);

  // The rows that it can put to good use.
  [[nodiscard]] int rows_wanted() const;

  void draw(Screen& screen, Rectangle area, int tick, const render::Stage& stage) const;

 private:
  struct Chart {
    int seat;
    const Series* series;
  };

  [[nodiscard]] int column_of(int tick, int width) const;
  void draw_series(Screen& screen, Rectangle area, const Series& series, int tick,
                   Colour colour) const;
  void draw_marks(Screen& screen, Rectangle row, int tick) const;

  const Replay* replay_;
  std::vector<Chart> charts_;
  std::vector<const Mark*> marks_;
};

}  // namespace agon::viewer
