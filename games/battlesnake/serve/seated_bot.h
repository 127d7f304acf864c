#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "games/battlesnake/serve/served_game.h"
#include "runtime/game.h"

namespace agon::battlesnake::serve {

// A bot at a table whose other seats play elsewhere. Each call first puts the table in the
// question's position, and throws bad input if the rules refuse that. It also passes on the bot's
// Fault or Error.
class SeatedBot {
 public:
  SeatedBot(const Game& game, std::unique_ptr<Bot> bot) : game_(game), bot_(std::move(bot)) {}

  // Starts the bot, unless it is in that match already.
  void start(const Question& question);
  // Nothing if its snake has no move to make.
  std::optional<Move> move(const Question& question);
  void end(const Question& question);

  // Ends the bot's match, if it is in one, where that stands.
  void leave();

 private:
  const Game& game_;
  std::unique_ptr<Simulation> simulation_;
  std::vector<Bot*> table_;
  std::unique_ptr<Bot> bot_;
  std::optional<std::int64_t> match_;
  int seat_ = 0;
  int tick_ = 0;
};

// What a quick built-in bot would do, for when the served one gives no move. Throws bad input if
// the rules refuse the position.
Move stand_in_move(const Game& game, const ServedGame& served);

}  // namespace agon::battlesnake::serve
