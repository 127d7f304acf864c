#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bots/kinds.h"
#include "bots/process/contest.h"

namespace agon {

inline constexpr int bot_limit = 1'000;
inline constexpr std::int64_t match_limit = 1'000'000'000;
inline constexpr int shard_limit = 1'000;

// Shard I of N plays the matches whose number leaves I when divided by N.
struct Shard {
  int index = 0;
  int count = 1;

  bool operator==(const Shard&) const = default;
};

// A command's own files, by their paths from its folder. Each has a checksum of its content, or is
// "missing" if it was looked for and not there, or "written" if it is an output and does not count.
using FileVersions = std::map<std::string, std::string>;

// All that decides the results of a run.
struct Definition {
  const Game* game = nullptr;
  std::string settings;  // every one of them, as JSON
  int seats = 0;
  std::int64_t seeds = 0;
  Seed seed = 1;
  std::vector<Entrant> bots;
  std::vector<std::string> fingerprints;  // of each bot when the run began
  // Of each bot, as far as the run has got. Empty before it begins; older runs have none.
  std::vector<std::optional<FileVersions>> file_versions;
  std::vector<LeftOut> left_out;  // submissions that could not start
  BotLimits limits;
  std::optional<int> gauntlet;  // the bot that sits at every table
  // If not empty, these tables are played instead of a round robin.
  std::vector<std::vector<int>> tables;
  std::string sequential_test;  // its bounds as JSON, in a run that stops once it is decided
  Shard shard;
  std::vector<std::string> positions;  // snapshots as JSON, which the seeds take in turn
  int opening_ticks = 0;

  // Throws bad input if the game refuses the settings or the seat count.
  [[nodiscard]] std::unique_ptr<Simulation> simulate() const;
  // Whether any bot is of a kind with this trait.
  [[nodiscard]] bool has_bot(bool BotKind::*trait) const;
};

std::string definition_text(const Definition& definition);

// Throws bad input unless the text is a definition that can be scheduled.
Definition parse_definition(std::string_view text, Games games);

// Names the first thing, such as "the seed", in which two shards cannot be of one run. The
// content of the bots' files is not compared.
std::optional<std::string> first_disagreement(const Definition& first, const Definition& second);

}  // namespace agon
