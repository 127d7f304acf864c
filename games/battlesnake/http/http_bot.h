#pragma once

#include "bots/kinds.h"

namespace agon::battlesnake::http {

// A Battlesnake server that runs already, named by its URL.
BotKind url_kind();

// One that agon starts, named by its command. This kind also opens a submission that is a server.
BotKind server_kind();

}  // namespace agon::battlesnake::http
