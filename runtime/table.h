#pragma once

#include <string>
#include <vector>

#include "runtime/match.h"

namespace agon {

// Bots in fixed seats, who play match after match in this process.
class Table {
 public:
  Table(std::unique_ptr<Simulation> simulation, std::vector<std::unique_ptr<Bot>> bots);
  // Built-in bots by spec, and settings as "KEY=VALUE".
  Table(const Game& game, const std::vector<std::string>& specs,
        const std::vector<std::string>& settings = {});

  // The result is valid until the next match.
  const PlayedMatch& play(Seed seed, const MatchOptions& options = {}) {
    play_match(*simulation_, seated_, seed, played_, options);
    return played_;
  }

  [[nodiscard]] Simulation& simulation() const { return *simulation_; }
  [[nodiscard]] std::span<Bot* const> bots() const { return seated_; }

 private:
  std::unique_ptr<Simulation> simulation_;
  std::vector<std::unique_ptr<Bot>> bots_;
  std::vector<Bot*> seated_;
  PlayedMatch played_;
};

}  // namespace agon
