#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "runtime/files.h"
#include "runtime/game.h"

namespace agon {

class FileWatch;

inline constexpr std::size_t name_limit_bytes = 100;

// A bot as it is entered in a match or a run.
struct Entrant {
  std::string name;
  std::string spec;            // such as "greedy:depth=3" or "cmd:python3 bot.py"
  Path folder;                 // absolute; where the spec's relative paths start
  std::vector<Path> files;     // more files that decide how it plays
  std::string kept;            // if it plays from a kept copy, the name of that
  FileWatch* watch = nullptr;  // where its use of files is logged while a run is played

  bool operator==(const Entrant&) const = default;
};

// What holds for every bot that is not built in.
struct BotLimits {
  int start_ms = 10'000;
  int move_ms = 500;
  int bank_ms = 2'000;
  int memory_mb = 1'024;
  int server_matches = 1;
  bool fresh = false;
  bool sandbox = false;
  int log_kb = 32;
  // For debugging, and never stored: a server is told its time, but may take any.
  bool waits_for_servers = false;

  bool operator==(const BotLimits&) const = default;

  static constexpr void fields(auto&& field) {
    constexpr int day_ms = 86'400'000;
    field("start_ms", &BotLimits::start_ms,
          {.min = 1, .max = day_ms, .about = "time that a bot has to get ready for a match"});
    field("move_ms", &BotLimits::move_ms, {.min = 1, .max = day_ms, .about = "time for a move"});
    field("bank_ms", &BotLimits::bank_ms,
          {.min = 0, .max = day_ms, .about = "extra time that slow moves draw on, per match"});
    field("memory_mb", &BotLimits::memory_mb,
          {.min = 1, .max = 1 << 20, .about = "resident memory of a bot and its children"});
    field("server_matches", &BotLimits::server_matches,
          {.min = 1, .max = 1'024, .about = "matches that one HTTP server plays at a time"});
    field("fresh", &BotLimits::fresh, {.about = "restart each program for every match"});
    field("sandbox", &BotLimits::sandbox, {.about = "run each program in the sandbox"});
    field("log_kb", &BotLimits::log_kb,
          {.min = 1, .max = 1 << 16, .about = "how much of a bot's log is kept, per match"});
  }
};

// From "[NAME=]SPEC". The name is left empty if there is none. "kept:NAME" gives the bot that was
// kept, with the spec and folder of its copy.
Entrant parse_entrant(std::string_view text, const Path& folder);

// Any text, cut and mended so that it can be a name.
std::string fitted_name(std::string_view text);

// Names the unnamed after their specs, numbering repeats. Refuses a name that was given twice.
void name_entrants(const Game& game, std::span<Entrant> entrants);

// One checksum of the files that the spec and `files` name. Older runs know no more than this of
// a bot's files. Throws bad input if one cannot be read.
std::string fingerprint(const Game& game, const Entrant& entrant);

}  // namespace agon
