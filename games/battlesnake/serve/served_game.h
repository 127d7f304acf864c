#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/battlesnake/saved_game.h"
#include "sim/core/random.h"

namespace agon::battlesnake::serve {

// The body of a /start, /move or /end.
struct ApiRequest {
  // Throws bad input.
  explicit ApiRequest(std::string_view body);

  SavedTurn turn;
  std::string key;  // tells its game from others, and its snake from others in that game
  std::optional<int> timeout_ms;
};

// A request in the terms of agon's bots. It holds no pointer, so it can lie in shared memory.
struct Question {
  std::int64_t match = 0;  // changes whenever the bot must start anew
  Settings settings;
  int seat = 0;
  Seed seed = 0;
  Snapshot snapshot;
};

// Turns the requests of one snake in one game into questions.
//
// A request lists only the living snakes, whereas a bot is told its seat once and for all. So the
// snakes keep the seats that they had in the first request, and those that are gone are eliminated.
// A request that cannot follow from the earlier ones begins a new match.
class ServedGame {
 public:
  void take(ApiRequest request);
  // Throws bad input if there are too many snakes.
  void write(Question& question) const;

  [[nodiscard]] std::int64_t match() const { return match_; }
  // The next request begins a new match.
  void forget() { key_.clear(); }

 private:
  [[nodiscard]] bool goes_on_with(const ApiRequest& request) const;

  std::int64_t match_ = 0;
  std::string key_;
  SavedTurn turn_;  // its snakes are by seat
};

}  // namespace agon::battlesnake::serve
