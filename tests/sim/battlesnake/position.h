#pragma once

#include <hwy/targets.h>

#include "games/games.h"
#include "runtime/json.h"
#include "runtime/json_writer.h"
#include "sim/battlesnake/batch.h"
#include "sim/battlesnake/snapshot.h"

namespace agon::battlesnake {

using Words = std::vector<std::string>;

inline const Game& game() {
  static const Game battlesnake = battlesnake_game();
  return battlesnake;
}

inline Tape tape_of(std::span<const Move> moves) {
  return {reinterpret_cast<const char*>(moves.data()), moves.size()};
}

// A map on its own board, or else on a square of this side.
inline Words settings_for(Map map, int side) {
  const MapFacts facts = facts_of(map);
  return {fmt::format("map={}", name_of(map)),
          fmt::format("width={}", facts.width != 0 ? facts.width : side),
          fmt::format("height={}", facts.width != 0 ? facts.height : side)};
}

// A simulation, seen as the Battlesnake that it is.
class Position {
 public:
  Position(int seats, const Words& settings)
      : simulation_(game().simulate(game().configure(settings).value(), seats)) {}

  static Position from_json(std::string_view json, const Words& settings = {}) {
    const Object listed = parse_object(*game().snapshot_type, json, "state");
    Position position(listed.value()["snakes"].size(), settings);
    position->restore(listed.value());
    return position;
  }

  Simulation& operator*() const { return *simulation_; }
  Simulation* operator->() const { return simulation_.get(); }
  [[nodiscard]] const Config& config() const { return simulation_->config().as<Config>(); }
  [[nodiscard]] const Snapshot& snapshot() const { return simulation_->snapshot().as<Snapshot>(); }
  [[nodiscard]] std::string json() const { return json_text(simulation_->snapshot()); }
  [[nodiscard]] std::string json(std::string_view field) const {
    return json_text(simulation_->snapshot()[field]);
  }
  [[nodiscard]] const State& state() const {
    return *reinterpret_cast<const State*>(simulation_->state().data());
  }
  void set_state(const State& state) const {
    simulation_->set_state(std::as_bytes(std::span(&state, 1)));
  }

 private:
  std::unique_ptr<Simulation> simulation_;
};

// Calls `visit` with each Highway target of this CPU in force.
void on_every_target(auto visit) {
  for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets & -targets);
    visit();
  }
  hwy::SetSupportedTargetsForTest(0);
}

// Each engine that some target picks, once.
inline std::vector<BatchEngine> engines_for(const Config& config) {
  std::vector<BatchEngine> engines{single_engine()};
  on_every_target([&] {
    const BatchEngine engine = batch_engine(config);
    if (std::ranges::count(engines, engine.name, &BatchEngine::name) == 0) {
      engines.push_back(engine);
    }
  });
  return engines;
}

}  // namespace agon::battlesnake
