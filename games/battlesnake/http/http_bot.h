#pragma once

#include "bots/kinds.h"

namespace agon::battlesnake::http {

// A Battlesnake server that runs already, named by its URL.
BotKind url_kind();

}  // namespace agon::battlesnake::http
