#pragma once

#include <vector>

#include "tournament/standings.h"

namespace agon::report {

// Head to head, a report shows only so many of the best bots.
inline constexpr int paired_bot_limit = 150;
inline constexpr std::int64_t no_match = -1;

// Why a match is shown.
enum class Reason : std::uint8_t { chosen, pairing, upset, fault, first, best, loss };
constexpr auto names_of(Reason) {
  return name_list("chosen", "pairing", "upset", "fault", "first", "best", "loss");
}

struct Pick {
  std::int64_t match = 0;
  Reason reason = Reason::chosen;
  int loser = -1;  // the place of the bot whose loss it stands for
};

// A bot's losses that are alike.
struct LossGroup {
  std::string cause;  // such as "wall, trapped"
  std::int64_t count = 0;
  std::int64_t typical_match = no_match;
};

// What a report says of one bot beyond its standing.
struct BotStory {
  std::int64_t first_match = no_match;
  std::int64_t losses = 0;
  std::vector<LossGroup> causes;  // the commonest few, in that order
};

struct Selection {
  // A match that went as most of the pair's did, by their places in the standings, the better one
  // first. In a solo game, (place, place) is the bot's first match.
  PairTable<std::int64_t> examples;
  // Each match once, the most telling first.
  std::vector<Pick> picks;
  std::vector<BotStory> stories;  // by place
};

// The place in the standings of each bot of the definition.
std::vector<int> places_of_bots(const Standings& standings);

// Reads the run once. The `chosen` matches come first.
Selection select_matches(RunReader& run, const Standings& standings,
                         std::span<const std::int64_t> chosen);

}  // namespace agon::report
