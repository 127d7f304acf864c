#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tournament/definition.h"

namespace agon {

struct SettingChoice {
  std::string assignment;  // KEY=VALUE
  Path folder;             // where a file that it names is looked for
};

// What a user asked for, in a tournament file or in flags. Whatever is unset takes its default.
struct Choices {
  std::string game;
  Path folder;  // where a referee runs, if not in the present one
  std::vector<Entrant> bots;
  std::string base_settings = "{}";   // as JSON; `settings` change these
  std::optional<Path> entrants;       // a folder of submissions
  std::optional<std::string> preset;  // changes the base settings, and the default seats
  std::vector<SettingChoice> settings;
  std::vector<std::string> limits;  // KEY=VALUE, for BotLimits
  std::optional<int> seats;
  std::optional<std::int64_t> seeds;
  std::optional<std::string> seed;  // a number, or "random"
  std::optional<std::string> gauntlet;
  std::vector<Path> positions;  // files or folders
  std::optional<int> opening_ticks;
  std::optional<std::string> shard;  // I/N
  // These two change no result.
  std::optional<int> jobs;
  std::optional<std::string> out;

  // Lays flags over a file's choices: lists are joined and the rest is replaced.
  void overlay(const Choices& flags);

  // The base settings, with the preset's and then the chosen ones applied.
  [[nodiscard]] Object settings_for(const Game& played) const;
  [[nodiscard]] BotLimits bot_limits() const;
  // The preset's seat count, or else the game's.
  [[nodiscard]] int default_seats(const Game& played) const;
};

inline constexpr int job_limit = 1'024;

// One of `games`, or that of a referee.
const Game& chosen_game(const Choices& choices, Games games);

// Those that were asked for, or else those of the positions, or else the default.
int chosen_seats(Choices choices, Games games);

Seed parse_seed(std::string_view text);

// Returns the bot's fingerprint. Throws bad input if its spec is wrong.
std::string checked_fingerprint(const Definition& definition, const Entrant& bot);

// Fills in the defaults and checks the whole. Throws bad input with the cause and the fix.
Definition define(Choices choices, Games games);

}  // namespace agon
