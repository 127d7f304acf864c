#pragma once

#include "runtime/bot_list.h"
#include "sim/burger/burger.h"

namespace agon::burger {

class Master {
 public:
  struct Parameters {
    int horizon = 36;
    bool riders = true;

    static constexpr void fields(auto&& field) {
      field("horizon", &Parameters::horizon, {1, 200, "ticks for which it keeps an escape open"});
      field("riders", &Parameters::riders, {.about = "whether it waits on a slice for a rider"});
    }
  };

  Master(const Seat<Burger>& seat, const Parameters& parameters)
      : seat_(seat.index), parameters_(parameters) {}

  Action play(const View& view);

 private:
  Action play_chef(const View& view);
  void plan(const View& view);

  int seat_;
  Parameters parameters_;
  Way way_ = Way::none;
  bool cornered_ = false;
  std::int64_t score_ = 0;
  int idle_ticks_ = 0;  // since it last scored or threw pepper
};

// The master's move as the egg, which must be active.
Way cut_off_chef(const View& view);

}  // namespace agon::burger
