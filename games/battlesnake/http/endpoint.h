#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>

#include "bots/entrant.h"
#include "games/battlesnake/http/answers.h"
#include "games/battlesnake/http/server.h"

namespace agon::battlesnake::http {

// What is kept of one URL bot from match to match.
struct Endpoint {
  Endpoint(const Entrant& entrant, const BotLimits& limits);

  // Asks `GET /` once, and keeps the looks of a good answer. Returns the flaw of a bad one.
  std::string greet(Client& client, std::chrono::milliseconds limit);

  // Greets until the answer is good. Throws an Error if it is not within `start_time`.
  void wait_until_up(Client& client);

  std::string name;
  std::chrono::milliseconds start_time;
  Address address;
  std::shared_ptr<Server> server;
  Call call;
  std::optional<Looks> looks;
};

}  // namespace agon::battlesnake::http
