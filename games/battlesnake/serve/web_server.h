#pragma once

#include <memory>
#include <string>

#include "games/battlesnake/serve/served_games.h"

namespace agon::battlesnake::serve {

// Answers the Battlesnake API over HTTP, under any base path, from its own threads.
class WebServer {
 public:
  // `info` is the reply to a GET. Port 0 is any free one. Throws an Error if it cannot listen.
  WebServer(ServedGames& games, std::string info, const std::string& host, int port);
  WebServer(const WebServer&) = delete;
  // Returns once the requests in hand are answered.
  ~WebServer();

  [[nodiscard]] int port() const;
  // False once the system has refused to give it a connection.
  [[nodiscard]] bool listens() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace agon::battlesnake::serve
