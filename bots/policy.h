#pragma once

#include "bots/context.h"

namespace agon {

// The spec that a stored run has for a policy that played from Python.
inline constexpr std::string_view policy_prefix = "policy:";

// The policy is gone with its process, so this bot only says that it cannot play.
std::unique_ptr<Bot> open_policy(BotContext& context, const Entrant& entrant);

}  // namespace agon
