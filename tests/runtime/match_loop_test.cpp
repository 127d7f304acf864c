#include <gmock/gmock.h>

#include "examples/coins/coins.h"
#include "runtime/make_game.h"
#include "tests/support/refusal.h"

namespace agon {
namespace {

template <int ticks_too_many>
struct LateCoins : Coins {
  static bool over(const State& state, const Config& config) {
    return state.tick >= config.max_ticks + ticks_too_many;
  }
};

struct Stander final : Bot {
  void start(const Seating& /*seating*/) override {}
  ActionBits play(const void* /*view*/, int /*tick*/) override { return 0; }
};

template <class G>
std::size_t ticks_of_a_match() {
  const Game game = make_game<G>("", [](BotList<G>&) {});
  SimulationOf<G> simulation(game, {.max_ticks = 10}, 1);
  simulation.reset(1);
  Stander bot;
  std::vector<Forfeit> forfeits;
  return simulation.play(std::array<Bot*, 1>{&bot}, forfeits).size();
}

TEST(MatchLoop, AGameThatIsNotOverByMaxTicksIsAnError) {
  EXPECT_EQ(ticks_of_a_match<LateCoins<0>>(), 10);
  EXPECT_THAT(refusal(ticks_of_a_match<LateCoins<1>>),
              testing::HasSubstr("coins is not over after its max_ticks of 10"));
  EXPECT_NE(refusal(ticks_of_a_match<LateCoins<1'000'000>>), "");
}

}  // namespace
}  // namespace agon
