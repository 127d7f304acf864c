#pragma once

#include "bots/kept/kept.h"

namespace agon {

struct Freezing {
  KeptBot kept;
  std::vector<Path> left_out;    // folders that were too large to be copied unasked
  std::vector<Path> redirected;  // text files whose absolute paths now lead into the copy
  std::vector<Path> shared;      // what the copy still uses where it is
};

// Copies a bot of any of the games, and records it under the name. Throws an Error, and keeps
// nothing, if the name is taken or the copy would not be the bot.
//
// No trial can show all that a bot will ever read, so its folders are copied whole: that of its
// program and the one that it runs in. Given `files`, those are copied instead. Either way it gets
// the files that its spec names and those that it reads as it starts.
Freezing keep_bot(const std::string& name, const Entrant& bot, std::span<const Path> files,
                  Games games);

}  // namespace agon
