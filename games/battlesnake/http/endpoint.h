#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "bots/entrant.h"
#include "bots/process/log.h"
#include "games/battlesnake/http/answers.h"
#include "games/battlesnake/http/server.h"

namespace agon::battlesnake::http {

// What is kept of one HTTP bot from match to match, and how it is brought to answer. If that cannot
// be done, a server that agon starts throws a Fault, and one that the user runs throws an Error.
class Endpoint {
 public:
  Endpoint(const BotLimits& bot_limits, Address place)
      : limits(bot_limits),
        address(std::move(place)),
        call(/*bypass_proxy=*/address.loopback),
        log(bot_limits) {}
  virtual ~Endpoint() = default;

  // As Bot::try_out.
  virtual void try_out() = 0;
  // Returns once it has `looks`.
  virtual void begin_match(Client& client) = 0;
  // After a request that failed, returns once the server answers again. Returns true if agon had to
  // start it anew, so that it has not heard of the match.
  virtual bool recover(Client& client) = 0;
  // What the server says from now on belongs to this tick.
  virtual void begin_tick(int tick) { log.begin_tick(tick); }
  virtual void end_match(Client& client, int seats) = 0;

  const BotLimits limits;
  Address address;
  std::shared_ptr<Server> server;  // null if this job has the server to itself
  Call call;
  std::optional<Looks> looks;
  Log log;

 protected:
  // Asks `GET /` once, and keeps the looks of a good answer. Returns the flaw of a bad one.
  std::string greet(Client& client);
};

inline constexpr std::string_view advice_on_greeting =
    R"(A Battlesnake server answers it like {"apiversion":"1"}.)";

// From a URL.
std::unique_ptr<Endpoint> url_endpoint(const Entrant& entrant, const BotLimits& limits);
// From "server:COMMAND", or a submission that is a server. Starts nothing yet.
std::unique_ptr<Endpoint> started_endpoint(const Entrant& entrant, const BotLimits& limits);

}  // namespace agon::battlesnake::http
