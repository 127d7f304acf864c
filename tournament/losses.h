#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tournament/record.h"

// Why bots lose. A loss is a seat that did not come first or, in a game for one, that went out.
namespace agon {

// The cause of a loss in which the seat never went out.
inline constexpr std::string_view outscored = "outscored";

// Some of a bot's matches, such as those from one seat.
struct LossCounts {
  std::int64_t matches = 0;
  std::int64_t losses = 0;
  std::map<std::string, std::int64_t, std::less<>> causes;  // they add up to the losses

  // The commonest first. A referee's causes are its own text.
  [[nodiscard]] std::vector<std::pair<std::string, std::int64_t>> sorted_causes() const;
};

struct LostMatch {
  std::int64_t match = 0;
  int seat = 0;
  int ticks = 0;
};

// Losses that are alike.
class LossKind {
 public:
  void add(const LostMatch& lost);
  [[nodiscard]] std::int64_t losses() const { return losses_; }
  // The earliest of those of the median length.
  [[nodiscard]] LostMatch typical() const;

 private:
  struct OfOneLength {
    LostMatch first;
    std::int64_t count = 0;
  };
  std::map<int, OfOneLength> by_ticks_;
  std::int64_t losses_ = 0;
};

// A cause, then what sets a loss apart within it: "trapped", the kind of fault, or nothing.
using LossName = std::pair<std::string, std::string>;

// The bot of this name. Without one it is the gauntlet's bot or else the first, and whoever
// replaced a retired one stands for it.
int subject_of(const Definition& definition, const std::optional<std::string>& name);

// Nothing unless the seat lost.
std::optional<LossName> kind_of_loss(const Definition& definition, const MatchRecord& record,
                                     int seat);

// One bot's losses. Give it records with causes: see RunReader::work_out_causes.
struct Losses : LossCounts {
  std::map<LossName, LossKind> kinds;
  // By the other bot's number. Here a loss is one in which that bot placed better.
  std::map<int, LossCounts> by_opponent;
  std::map<int, LossCounts> by_seat;
  std::map<int, LossCounts> by_length;  // by the start of a band of ticks

  // Counts a match in which the bot had this seat.
  void add(const Definition& definition, const MatchRecord& record, int seat);
};

// The state in which a seat made the move that last put it out, found by replaying. None if it
// never went out, or if the match no longer plays as it did.
std::optional<int> tick_of_going_out(const Replay& replay, int seat);

// The bands of ticks start at 0, 10, 20, 50, 100, 200 and so on. This is the start of the next.
std::int64_t band_after(std::int64_t start);

}  // namespace agon
