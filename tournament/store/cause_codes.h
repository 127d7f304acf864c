#pragma once

#include <array>
#include <optional>
#include <string>

#include "runtime/game.h"
#include "tournament/store/sqlite.h"

namespace agon {

// A run keeps a match's fates as one letter a seat: '-' for a seat that never went out, a small
// letter for a cause, and its capital if the seat was trapped. The table `cause_codes` gives each
// letter its word. It only ever grows, so a game may reorder its causes or add some.
class CauseCodes {
 public:
  // Learns the run's letters for the causes that the game still names.
  void read(const SQLite::Database& database, const Game& game);
  // The same, after giving a letter to each cause that has none.
  void extend(const SQLite::Database& database, const Game& game);

  [[nodiscard]] bool empty() const { return letters_.empty(); }

  // Each overwrites its last argument, and leaves it empty unless it knows every seat's.
  void encode(const Fates& fates, std::string& letters) const;
  void decode(std::string_view letters, int seats, Fates& fates) const;

 private:
  std::string letters_;                         // by cause; 0 for one that has none
  std::array<std::optional<Fate>, 256> fates_;  // by letter
};

}  // namespace agon
