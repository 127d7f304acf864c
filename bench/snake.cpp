#include "bench/match_loop.h"
#include "games/games.h"

namespace agon {
namespace {

void matches(benchmark::State& timing, const std::string& bot, int seats,
             const std::vector<std::string>& settings = {}) {
  time_matches(timing, snake_game(), std::vector(seats, bot), settings);
}

BENCHMARK_CAPTURE(matches, random_4, "random", 4);

}  // namespace
}  // namespace agon
