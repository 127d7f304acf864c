#pragma once

#include <list>

#include "games/trek/server/link.h"
#include "games/trek/server/shared_game.h"
#include "os/local_socket.h"
#include "os/waiting.h"

namespace agon::shared_trek {

struct LobbyClient {
  Link link;
  Clock::time_point last_in_order;  // when it connected, or last kept up
  std::string name;                 // empty until it is welcomed
  std::optional<int> ship;
  bool has_roster = false;
  std::size_t bytes_this_tick = 0;
};

// The master's connections, which outlast any one game. A client says Hello, is welcomed if there
// is room, and gets a ship at the next tick of a game. The lobby never waits for a client, and
// limits what each may send in a tick, so a slow or broken one cannot delay the others.
class Lobby {
 public:
  Lobby(const Welcome& welcome, int ships_for_people)
      : welcome_(welcome), ships_for_people_(ships_for_people) {}

  // Deals with clients and their messages until something happens or the time comes. Orders go to
  // `game`, which is null before the first game.
  void serve(const LocalListener& listener, Clock::time_point until, SharedGame* game);
  [[nodiscard]] bool asked_to_stop() const { return asked_to_stop_; }
  // Of those who are welcomed and still there, the one who came first. Null if there is none.
  [[nodiscard]] const LobbyClient* first_player() const;

  // Takes out of the game those who have gone, and gives a ship to those who wait for one.
  void update_ships(SharedGame* game);
  void take_back_ships();
  // One that has not yet taken its last view misses this one.
  void send_views(const SharedGame& game);
  void say_farewell(std::string_view reason);

 private:
  void accept(const LocalListener& listener);
  void listen_to(LobbyClient& client, SharedGame* game);
  void greet(LobbyClient& client, const Hello& hello);

  Welcome welcome_;
  int ships_for_people_;
  std::list<LobbyClient> clients_;
  bool asked_to_stop_ = false;
};

}  // namespace agon::shared_trek
