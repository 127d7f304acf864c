#pragma once

#include <mutex>
#include <vector>

#include "games/battlesnake/serve/bot_worker.h"

namespace agon::battlesnake::serve {

struct ServeOptions {
  int games = 32;
  int latency_ms = 100;
  int forget_ms = 60'000;
};

// The games that a bot plays at once. Any number of threads may use it.
//
// Each game has a slot, with a worker that stays for the slot's next game. Engines do not always
// send /end, so a game also loses its slot if it falls silent, or if it is the stalest one when a
// new game finds none free. Should it ask again, the bot joins it anew.
class ServedGames {
 public:
  ServedGames(ServedBot bot, const ServeOptions& options);

  // Starts a first worker with a short game, so that no real one waits for the bot to load.
  void warm_up();

  // Returns by the request's deadline, and for a /move always with one. Throws bad input.
  Move answer(Route route, std::string_view body, Clock::time_point received);

  // To be called every so often.
  void forget_silent_games();

 private:
  struct Slot {
    std::string key;  // of its game, or empty; these four are under `mutex_`
    Clock::time_point used_at;
    int users = 0;
    bool warm = false;

    std::timed_mutex turn;  // guards the rest
    ServedGame game;
    std::unique_ptr<BotWorker> worker;
  };

  struct Release {
    ServedGames* games;
    void operator()(Slot* slot) const;
  };
  using Claim = std::unique_ptr<Slot, Release>;

  Claim claim(const std::string& key, Route route);
  // Returns whether the worker has answered.
  bool ask(Slot& slot, Route route, int move_ms, Clock::time_point deadline) const;
  Move stand_in(const ServedGame& game, int turn, std::string_view cause) const;

  const ServedBot bot_;
  const ServeOptions options_;
  std::mutex mutex_;
  std::vector<Slot> slots_;
};

}  // namespace agon::battlesnake::serve
