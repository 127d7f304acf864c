#pragma once

#include <chrono>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "games/battlesnake/http/endpoint.h"

namespace agon::battlesnake::http {

// The HTTP bots of one match, which are asked together and hear each other's shouts.
class HttpMatch {
 public:
  // Waits until every server has room for the match, and sends /start. `endpoints` is by seat, and
  // null for a bot of another kind.
  HttpMatch(const Seating& seating, std::span<Endpoint* const> endpoints, const BotLimits& limits);

  // Gets the moves of all living snakes, unless it already has for this tick. Throws an Error if a
  // URL stays down.
  void ask(int tick);
  [[nodiscard]] battlesnake::Move move_of(int seat) const { return players_[seat].move; }

  // Throws the Fault with which the seat forfeits, if it has one.
  void require_playing(int seat) const;

  // The first call sends /end to all and gives the servers up.
  BotNotes end(int seat);

 private:
  struct Player {
    Endpoint* endpoint = nullptr;
    std::string request;
    battlesnake::Move move{};
    int missed_moves = 0;
    std::optional<Fault> fault;
  };

  [[nodiscard]] const battlesnake::Snapshot& state() const;
  void take_places();
  void unless_it_forfeits(int seat, auto work);
  void post(Seats seats, std::string Address::*route, auto on_reply);
  void send_start();
  void send_start_again(Seats seats);
  void send_end();
  void take_move(const battlesnake::Snapshot& now, int seat, const Response& reply);

  const Simulation& simulation_;
  const battlesnake::Config& config_;
  BotLimits limits_;
  bool only_job_;
  std::vector<Player> players_;
  Seats playing_;  // those who get /start and /end
  std::set<std::shared_ptr<Server>> servers_;
  std::vector<SharedPlaces::Place> places_;
  RequestWriter writer_;
  int asked_tick_ = -1;
  bool ended_ = false;
};

}  // namespace agon::battlesnake::http
