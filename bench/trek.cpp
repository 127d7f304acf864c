#include "bench/match_loop.h"
#include "games/games.h"

namespace agon {
namespace {

void trek(benchmark::State& timing, const char* bot, int seats,
          const std::vector<std::string>& settings) {
  time_matches(timing, trek_game(), std::vector<std::string>(seats, bot), settings);
}

BENCHMARK_CAPTURE(trek, random_2, "random", 2, {});
BENCHMARK_CAPTURE(trek, random_8, "random", 8, {});
BENCHMARK_CAPTURE(trek, random_29, "random", 29, {});
BENCHMARK_CAPTURE(trek, random_28_in_4_teams, "random", 28, {"teams=4"});
BENCHMARK_CAPTURE(trek, captain_2, "captain", 2, {});

}  // namespace
}  // namespace agon
