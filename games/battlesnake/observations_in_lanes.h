#pragma once

#include "runtime/env/env_of.h"
#include "sim/battlesnake/agent_batch.h"
#include "sim/battlesnake/battlesnake.h"

namespace agon::battlesnake {

// An Env whose matches are played and observed in the lanes of a batch, which is twice as fast or
// more. The envs of a board share one State. It is given a lane's standing whenever a snake goes
// out, so that rewards and endings are worked out as in any other Env.
template <class Hints>
class EnvInLanes final : public EnvOf<Battlesnake, Hints> {
  using Base = EnvOf<Battlesnake, Hints>;

 public:
  // A lane cannot wait at the end of its match, and a bot needs a whole State.
  static bool suits(const AgentBatch& batch, const EnvOptions& options) {
    return batch.lanes > 0 && options.envs >= batch.lanes / 2 && options.bots.empty() &&
           options.autoreset != Autoreset::disabled;
  }

  EnvInLanes(const Simulation& rules, const EnvOptions& options, const AgentBatch& batch)
      : Base(rules, options, batch.lanes),
        batch_(batch),
        board_blocks_((batch.board_bytes + sizeof(Block) - 1) / sizeof(Block)),
        boards_(std::make_unique_for_overwrite<Block[]>((options.envs / batch.lanes + 1) *
                                                        board_blocks_)) {
    for (int env = 0; env < options.envs; env += batch.lanes) batch.clear(board_of(env), config_);
    for (int env = 0; env < options.envs; ++env)
      slots_[env].state = slots_[env - env % batch.lanes].state;
  }

 private:
  using Base::arrays_;
  using Base::config_;
  using Base::slots_;

  struct alignas(AgentBatch::alignment) Block {
    std::array<std::byte, AgentBatch::alignment> bytes;
  };

  [[nodiscard]] void* board_of(int env) const {
    return &boards_[env / batch_.lanes * board_blocks_];
  }

  void begin(int env, std::optional<Seed> seed) override {
    batch_.reset(board_of(env), config_, env % batch_.lanes, *seed);
    batch_.store_standing(board_of(env), config_, env % batch_.lanes, Base::state_of(slots_[env]));
    Base::begin(env, std::nullopt);
    this->update_seats(env);
  }

  void advance(int first, int last, int thread) override {
    for (; first < last; first += batch_.lanes) {
      const int count = std::min(batch_.lanes, last - first);
      for (int env = first; env < first + count; ++env) {
        if (slots_[env].over) [[unlikely]]
          continue;
        this->take_actions(env);
        ++slots_[env].ticks;
      }
      void* board = board_of(first);
      Seats changed{batch_.step(board, config_, &this->given_[first * this->row_bytes_], count)};
      if (this->options_.reward == Reward::score) changed = Seats::first(count);
      for (const int lane : changed& Seats::first(count)) settle(first + lane, board, lane, thread);
    }
  }

  void settle(int env, const void* board, int lane, int thread) {
    if (slots_[env].over) return this->restart(env);
    State& state = Base::state_of(slots_[env]);
    batch_.store_standing(board, config_, lane, state);
    slots_[env].over = Battlesnake::over(state, config_);
    this->pay(env);
    this->update_seats(env);
    if (slots_[env].over) this->restart_if_due(env, thread);
  }

  void show(int first, int last, int /*thread*/) override {
    for (int start = first - first % batch_.lanes; start < last; start += batch_.lanes) {
      const Seats lanes = Seats::first(std::min(batch_.lanes, last - start))
                              .without(Seats::first(std::max(first - start, 0)));
      const std::size_t place = this->place_of(start, 0);
      batch_.observe(
          board_of(start), config_, lanes.bits,
          reinterpret_cast<std::uint8_t*>(&arrays_.observation[place * this->observer_.bytes()]),
          &arrays_.mask[place * all_moves.size()]);
    }
  }

  [[nodiscard]] Object snapshot_of(int env) const override {
    State state;
    Battlesnake::reset(state, config_, arrays_.seed[env]);
    batch_.store(board_of(env), config_, env % batch_.lanes, state);
    return this->listed(state);
  }

  AgentBatch batch_;
  std::size_t board_blocks_;
  std::unique_ptr<Block[]> boards_;
};

}  // namespace agon::battlesnake
