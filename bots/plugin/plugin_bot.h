#pragma once

#include "bots/context.h"

namespace agon {

// The parts of "plugin:PATH[#BOT]".
struct PluginSpec {
  Path library;
  std::string bot;  // empty for the library's only bot of the game

  explicit PluginSpec(const Entrant& entrant);
};

// The library is loaded only when the bot first starts, so that the runner never holds its code.
std::unique_ptr<Bot> open_plugin_bot(BotContext& context, const Entrant& entrant);

}  // namespace agon
