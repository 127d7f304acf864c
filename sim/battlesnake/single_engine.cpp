#include "sim/battlesnake/batch.h"
#include "sim/battlesnake/single.h"

namespace agon::battlesnake {
namespace single {
namespace {

// A batch of one lane.
constexpr int lane_count = 1;
std::uint32_t lanes_of(Mask mask) { return one_if(mask); }
int in_lane(Int value, int /*lane*/) { return value; }
Int lane_numbers() { return 0; }
int sum_of(Int value) { return value; }

void load(Board& board, const Config& /*config*/, int /*lane*/, const State& state) {
  board = state;
}
void store(const Board& board, const Config& /*config*/, int /*lane*/, State& state) {
  state = board;
}
void broadcast_first_lane(Board& to, const Board& from, const Config& /*config*/) { to = from; }
void empty_board(Board& board, const Config& /*config*/) { board = {}; }

#include "sim/battlesnake/engine-inl.h"

}  // namespace
}  // namespace single

BatchEngine single_engine() { return single::engine_named("scalar"); }

}  // namespace agon::battlesnake
