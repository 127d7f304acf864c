#pragma once

#include "bots/context.h"
#include "bots/redactor.h"
#include "os/command_line.h"

namespace agon {

// A kind of bot: how a spec of that kind is written, and all that code outside bots/ may ask about
// it. The kinds that every game has are in the table in kinds.cpp. A game adds one of its own as an
// extension, as Battlesnake does for its HTTP servers.
struct BotKind {
  std::vector<std::string_view> prefixes;  // how its specs begin, in any letter case
  std::string_view usage;                  // such as "plugin:PATH"

  std::string (*default_name)(const Entrant& entrant) = nullptr;
  // Throws an Error if the spec is wrong. It starts nothing.
  std::unique_ptr<Bot> (*open)(BotContext& context, const Entrant& entrant) = nullptr;
  // The files or folders that the spec makes part of the bot. May be null.
  std::vector<Path> (*files)(const Entrant& entrant) = nullptr;
  // Says what of a spec may be shared. Unless a kind says otherwise, its spec is a command.
  SplitSpec (*split)(const Entrant& entrant) = split_command;
  // Set if the spec is a command, whose words may name the machine's files as well as its own.
  CommandLine (*command)(const Entrant& entrant) = nullptr;
  // Set if it does not speak agon's protocol: what it is sent for its first move.
  std::string (*request)(const Seating& seating, const BotLimits& limits) = nullptr;

  bool built_in = false;     // its code is the game's own, so it is trusted and never timed
  bool in_worker = false;    // other code runs in the caller's process, which must be watched
  bool has_process = false;  // agon starts it, and talks to it fastest on the same core
  bool untrusted = false;    // other people's code, which is always sandboxed
  bool external = false;     // it speaks another engine's protocol, which gives it no seed
};

// A spec with no known prefix names a built-in bot.
const BotKind& kind_of(const Game& game, const Entrant& entrant);

// How the specs that are not built in are written, as in "plugin:PATH, kept:NAME".
std::string spec_usages(Games games);

std::unique_ptr<Bot> open_bot(BotContext& context, const Entrant& entrant);
std::vector<std::unique_ptr<Bot>> open_bots(BotContext& context, std::span<const Entrant> entrants);

// Whether the game has a bot of the name with which the spec begins.
bool names_built_in(const Game& game, std::string_view spec);

}  // namespace agon
