#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bots/kinds.h"
#include "bots/process/contest.h"
#include "tournament/referees/terms.h"
#include "tournament/tuning.h"

namespace agon {

inline constexpr int bot_limit = 1'000;
inline constexpr std::int64_t match_limit = 1'000'000'000;
inline constexpr int shard_limit = 1'000;
inline constexpr std::int64_t dropped_match_limit = 10'000'000;

// Shard I of N plays the matches whose number leaves I when divided by N.
struct Shard {
  int index = 0;
  int count = 1;

  bool operator==(const Shard&) const = default;
};

// A command's own files, by their paths from its folder. Each has a checksum of its content, or is
// "missing" if it was looked for and not there, or "written" if it is an output and does not count.
using FileVersions = std::map<std::string, std::string>;

// How a bot came to be added to a run that had begun.
struct Addition {
  std::int64_t seeds = 0;    // that the run had then
  std::vector<int> retired;  // bots that play no more from then on
  std::int64_t dropped = 0;  // their matches that were still to be played
};

// All that decides the results of a run.
struct Definition {
  const Game* game = nullptr;
  std::string settings;  // every one of them, as JSON
  int seats = 0;
  std::int64_t seeds = 0;
  Seed seed = 1;
  std::vector<Entrant> bots;
  std::vector<std::string> fingerprints;  // of each program when the run began
  // Of each program, as far as the run has got. Empty before it begins; older runs have none.
  std::vector<std::optional<FileVersions>> file_versions;
  std::vector<LeftOut> left_out;  // submissions that could not start
  BotLimits limits;
  std::optional<int> gauntlet;  // the bot that sits at every table
  // If not empty, these tables are played instead of a round robin.
  std::vector<std::vector<int>> tables;
  std::string sequential_test;  // its bounds as JSON, in a run that stops once it is decided
  std::optional<Tuning> tuning;
  Shard shard;
  std::vector<std::string> positions;  // snapshots as JSON, which the seeds take in turn
  int opening_ticks = 0;
  std::optional<referees::Terms> referee;  // if a program outside agon plays the game
  std::vector<Addition> additions;         // one for each of the last bots

  // How many bots the run began with.
  [[nodiscard]] int first_bots() const { return static_cast<int>(bots.size() - additions.size()); }
  [[nodiscard]] bool is_retired(std::size_t bot) const;

  // Whether agon knows the rules, and so can simulate, replay and draw a match.
  [[nodiscard]] bool has_states() const { return !referee; }
  [[nodiscard]] bool lower_is_better() const {
    return referee && referee->settings.lower_is_better;
  }
  // Whether solo scores count relative to the best on their seed, and a fault as the worst.
  [[nodiscard]] bool has_relative_scores() const { return referee && seats == 1; }
  // Match seeds are below this.
  [[nodiscard]] Seed seed_range() const {
    return referee ? referees::referee_seed_limit : seed_limit;
  }
  // More than 1 where bots are timed by the wall clock, and must never wait for a core.
  [[nodiscard]] int cores_per_match() const;
  // The programs of a run are its bots, and then any referee.
  [[nodiscard]] std::size_t program_count() const { return bots.size() + (referee ? 1 : 0); }
  Entrant& program(std::size_t index) {
    return index < bots.size() ? bots[index] : referee->program;
  }
  [[nodiscard]] const Entrant& program(std::size_t index) const {
    return index < bots.size() ? bots[index] : referee->program;
  }
  [[nodiscard]] std::vector<Entrant> programs() const;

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
