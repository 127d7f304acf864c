#include "sim/battlesnake/batch.h"
#include "sim/battlesnake/single.h"

namespace agon::battlesnake {
namespace single {
namespace {

// A batch of one lane.
constexpr int lane_count = 1;
Mask first_lanes(int count) { return count > 0; }
Mask only_lane(int /*lane*/) { return true; }
int first_lane_of(Mask /*mask*/) { return 0; }
int in_lane(Int value, int /*lane*/) { return value; }
int sum_of(Int value) { return value; }

void copy_board(Board& to, const Board& from, const Config& /*config*/) { to = from; }
void load(Board& board, const Config& /*config*/, const State& state, Mask /*always*/) {
  board = state;
}
void store(const Board& board, const Config& /*config*/, int /*lane*/, State& state) {
  state = board;
}

#include "sim/battlesnake/engine-inl.h"

}  // namespace
}  // namespace single

BatchEngine single_engine() { return single::engine_named("scalar"); }

}  // namespace agon::battlesnake
