#include "bench/match_loop.h"
#include "games/games.h"

namespace agon {
namespace {

void burger(benchmark::State& timing, const std::vector<std::string>& bots) {
  time_matches(timing, burger_game(), bots);
}
BENCHMARK_CAPTURE(burger, solo_random, {"random"});
BENCHMARK_CAPTURE(burger, versus_random, {"random", "random"});
BENCHMARK_CAPTURE(burger, solo_master, {"master"});
BENCHMARK_CAPTURE(burger, versus_master, {"master", "master"});

}  // namespace
}  // namespace agon
