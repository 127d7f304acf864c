#include "sim/battlesnake/agent_batch.h"

#include <new>

#include "sim/battlesnake/single.h"
#include "sim/battlesnake/vector_targets.h"
#include "sim/battlesnake/window.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/battlesnake/agent_batch.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace agon::battlesnake::HWY_NAMESPACE {

#if HWY_TARGET == HWY_EMU128 || HWY_TARGET == HWY_SCALAR

AgentBatch batch_for_agents() { return {}; }

#else

// clang-format off
#include "sim/battlesnake/lanes-inl.h"
#include "sim/battlesnake/planes-inl.h"
#include "sim/battlesnake/transfer-inl.h"
#include "sim/battlesnake/chance-inl.h"
#include "sim/battlesnake/turn-inl.h"
#include "sim/battlesnake/random_play-inl.h"
#include "sim/battlesnake/window-inl.h"
// clang-format on

namespace {

Board& board_at(void* place) { return *static_cast<Board*>(place); }
const Board& board_at(const void* place) { return *static_cast<const Board*>(place); }

void clear_board(void* place, const Config& config) { empty_board(*new (place) Board, config); }

void reset_lane(void* place, const Config& config, int lane, Seed seed) {
  Opening opening;
  draw_opening(config, seed, opening);
  set_up(board_at(place), config, lane, opening);
}

std::uint32_t step_lanes(void* place, const Config& __restrict config, const char* given,
                         int count) {
  Board& board = board_at(place);
  Moves moves;
  const Int rows = min(lane_numbers(), count - 1) * config.seats;
  Int four = 0;
  for (int seat = 0; seat < config.seats; ++seat) {
    if (seat % 4 == 0)
      four =
          hn::GatherOffset(Tag(), reinterpret_cast<const std::int32_t*>(given), (rows + seat).raw);
    moves[seat] = four >> seat % 4 * 8 & 3;
  }
  const Bits living = board.living;
  NoProbe probe;
  play_turn(board, config, moves.data(), Chance::on, probe);
  return lanes_of(board.living != living || is_over(board, config));
}

void observe_lanes(const void* place, const Config& config, std::uint32_t lanes,
                   std::uint8_t* windows, bool* masks) {
  write_windows(board_at(place), config, lanes, windows, masks);
}

void store_standing(const void* place, const Config& config, int lane, State& state) {
  const Board& board = board_at(place);
  state.turn = in_lane(board.turn, lane);
  state.living = in_lane(board.living, lane);
  for (int seat = 0; seat < config.seats; ++seat)
    state.exits[seat].survived = in_lane(board.snakes[seat].survived, lane);
}

void store_lane(const void* place, const Config& config, int lane, State& state) {
  store(board_at(place), config, lane, state);
}

}  // namespace

AgentBatch batch_for_agents() {
  static_assert(alignof(Board) <= AgentBatch::alignment);
  return {lane_count, sizeof(Board), clear_board,    reset_lane,
          step_lanes, observe_lanes, store_standing, store_lane};
}

#endif

}  // namespace agon::battlesnake::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace agon::battlesnake {

HWY_EXPORT(batch_for_agents);

AgentBatch agent_batch(const Config& config) {
  const bool fits = config.width == window::side && config.height <= window::side;
  if (!fits || config.wrapped || config.map_acts) return {};
  return HWY_DYNAMIC_DISPATCH(batch_for_agents)();
}

}  // namespace agon::battlesnake
#endif
