#pragma once

#include "bots/entrant.h"

namespace agon {

// The parts of "plugin:PATH[#BOT]".
struct PluginSpec {
  Path library;
  std::string bot;  // empty for the library's only bot of the game

  explicit PluginSpec(const Entrant& entrant);
};

// The library is loaded only when the bot first starts, so that the runner never holds its code.
std::unique_ptr<Bot> open_plugin_bot(const Game& game, const Entrant& entrant,
                                     const BotLimits& limits);

// Ends the match of a plugin, or of a bot that wraps one, without calling into its library.
BotNotes abandon_plugin(Bot& bot, int rank, std::int64_t score);

}  // namespace agon
