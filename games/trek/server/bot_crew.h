#pragma once

#include "games/trek/server/round.h"
#include "live/bot_host.h"

namespace agon::galaxy {

// The bots of one game. Nothing here waits for a bot, so one that is slow costs no tick.
class BotCrew {
 public:
  // Gives each bot a ship. The round must outlive this.
  BotCrew(Round& round, std::span<const Entrant> bots, const BotLimits& limits, Seed match_seed);

  // Passes on the orders that have come. A bot that has broken a limit leaves the game.
  void take_orders();
  // Asks each bot that is free for its next orders.
  void ask();

  // Tells each bot that is free of the end. Call it until it returns true, when all are done.
  bool wind_up();
  // Only for the ships that left any.
  [[nodiscard]] std::vector<SeatNotes> notes() const;

 private:
  struct Member {
    int ship;
    std::unique_ptr<live::BotHost> host;
    bool aboard = true;
    bool started = false;
    std::optional<int> question;  // the tick that it was last asked about, until it answers
  };

  // Returns whether the bot is free for a question.
  bool attend(Member& member);

  Round& round_;
  Seed match_seed_;
  std::vector<Member> members_;
};

}  // namespace agon::galaxy
