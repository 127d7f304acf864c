#pragma once

#include <string>

#include "bots/process/log.h"
#include "games/battlesnake/http/client.h"
#include "games/battlesnake/http/request_writer.h"

// Reads a server's replies as the official engine does.
namespace agon::battlesnake::http {

struct InfoAnswer {
  std::string flaw;  // empty if the reply is good
  Looks looks;
};

struct MoveAnswer {
  std::string flaw;  // empty if the reply is good
  battlesnake::Move move{};
  std::string shout;
  std::vector<Figure> figures;
};

InfoAnswer read_info(const Response& reply);
MoveAnswer read_move(const Response& reply);

}  // namespace agon::battlesnake::http
