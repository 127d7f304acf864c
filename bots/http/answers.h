#pragma once

#include <string>

#include "bots/http/client.h"
#include "bots/http/request_writer.h"

// Reads a server's replies as the official engine does.
namespace agon::http {

struct InfoAnswer {
  std::string flaw;  // empty if the reply is good
  Looks looks;
};

struct MoveAnswer {
  std::string flaw;  // empty if the reply is good
  battlesnake::Move move{};
  std::string shout;
};

InfoAnswer read_info(const Reply& reply);
MoveAnswer read_move(const Reply& reply);

}  // namespace agon::http
