#pragma once

#include <memory>
#include <string>

#include "games/battlesnake/http/address.h"
#include "os/shared_places.h"

namespace agon::battlesnake::http {

// A host and port that URL bots name. The jobs of a run take turns at it, so that no request waits
// there behind another job's.
struct Server {
  // All open bots with the same server get the same object.
  static std::shared_ptr<Server> at(const Address& address, int matches);

  Server(const Address& address, int matches) : places(matches), origin(address.origin) {}

  SharedPlaces places;
  std::string origin;
  bool has_aliases = false;  // bots reach it under several host names, which share no connection
};

}  // namespace agon::battlesnake::http
