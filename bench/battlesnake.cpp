#include "bench/match_loop.h"
#include "games/games.h"

namespace agon {
namespace {

const Game game = battlesnake_game();

void one_at_a_time(benchmark::State& timing) {
  time_matches(timing, game, std::vector<std::string>(timing.range(), "random"),
               {"food_chance=16"});
}
BENCHMARK(one_at_a_time)->Arg(4)->Arg(2);

}  // namespace
}  // namespace agon
