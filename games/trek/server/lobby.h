#pragma once

#include <chrono>
#include <list>

#include "games/trek/server/rendezvous.h"
#include "games/trek/server/round.h"

namespace agon::galaxy {

struct Client {
  Link link;
  std::chrono::steady_clock::time_point last_in_order;  // when it connected, or last kept up
  std::string name;                                     // empty until it is welcomed
  std::optional<int> ship;
  bool has_roster = false;
  std::size_t bytes_this_tick = 0;
};

// The master's connections. It never waits for one, and none can take more than a little of its
// time or memory.
class Lobby {
 public:
  Lobby(const Welcome& welcome, int places) : welcome_(welcome), places_(places) {}

  // Deals with callers and their messages until something happens or the time comes. Orders go to
  // `round`, which is null before the first game.
  void serve(const Listener& listener, std::chrono::steady_clock::time_point until, Round* round);
  [[nodiscard]] bool asked_to_stop() const { return asked_to_stop_; }
  // Of those who are welcomed and still there, the one who came first. Null if there is none.
  [[nodiscard]] const Client* first_player() const;

  // Takes out of the game those who have gone, and gives a ship to those who wait for one.
  void change_crews(Round* round);
  void take_back_ships();
  // One that has not yet taken its last view misses this one.
  void send_views(const Round& round);
  void say_farewell(std::string_view reason);

 private:
  void accept(const Listener& listener);
  void listen_to(Client& client, Round* round);
  void greet(Client& client, const Hello& hello);

  Welcome welcome_;
  int places_;
  std::list<Client> clients_;
  bool asked_to_stop_ = false;
};

}  // namespace agon::galaxy
