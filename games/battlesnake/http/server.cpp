#include "games/battlesnake/http/server.h"

#include <map>

namespace agon::battlesnake::http {

std::shared_ptr<Server> Server::at(const Address& address, int matches) {
  static std::map<std::string, std::weak_ptr<Server>> known;
  std::shared_ptr<Server> server = known[address.server].lock();
  if (!server) known[address.server] = server = std::make_shared<Server>(address, matches);
  if (server->origin != address.origin) server->has_aliases = true;
  return server;
}

}  // namespace agon::battlesnake::http
