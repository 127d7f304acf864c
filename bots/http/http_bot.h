#pragma once

#include <memory>

#include "bots/entrant.h"

namespace agon::http {

// A Battlesnake server. Throws bad input if the entrant's spec is not a valid URL.
std::unique_ptr<Bot> open_bot(const Entrant& entrant, const BotLimits& limits);

}  // namespace agon::http
