#pragma once

#include <functional>
#include <string>
#include <vector>

#include "stats/probes.h"

// Made-up bots whose best values are known, on which tuners are compared.
namespace agon::bench {

struct Surface {
  std::string name;
  std::vector<Range> ranges;
  // The Elo by which these values are weaker than the best ones.
  std::function<double(const Values&)> regret;
  // Whether the bot forfeits with them, which a run can see.
  std::function<bool(const Values&)> crashes = [](const Values&) { return false; };
};

std::vector<Surface> six_surfaces();
// The tuner's constants were chosen on the six and on these.
std::vector<Surface> fitted_surfaces();
// These are of other kinds, and are only for measuring: never choose a constant by them.
std::vector<Surface> unseen_surfaces();

}  // namespace agon::bench
