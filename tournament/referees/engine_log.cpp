#include "tournament/referees/engine_log.h"

#include <simdjson.h>

#include <set>

#include "bots/process/faults.h"
#include "bots/process/log.h"
#include "runtime/checksum.h"
#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::referees {
namespace {

using Element = simdjson::simdjson_result<simdjson::dom::element>;

// Whatever is missing or of another type counts as empty.
void for_each_item(Element list, auto visit) {
  simdjson::dom::array items;
  if (list.get(items) != simdjson::SUCCESS) return;
  for (const simdjson::dom::element item : items) visit(Element(simdjson::dom::element(item)));
}

std::optional<std::string_view> text_of(Element element) {
  std::string_view text;
  if (element.get(text) != simdjson::SUCCESS) return std::nullopt;
  return text;
}

std::optional<std::int64_t> integer_of(Element element) {
  std::int64_t number = 0;
  if (element.get(number) != simdjson::SUCCESS) return std::nullopt;
  return number;
}

// A game also has tooltips for its ordinary events, such as a base that falls.
std::optional<FaultKind> fault_named_in(std::string_view tooltip) {
  const auto mentions = [&](auto... words) {
    return (... || text_after(tooltip, words).has_value());
  };
  if (mentions("timeout", "timed out", "time out", "in time", "not provide"))
    return FaultKind::timeout;
  if (mentions("invalid", "illegal", "unrecogni", "disqualif", "expected", "wrong output",
               "bad command", "unknown command", "exception", "for input string")) {
    return FaultKind::bad_reply;
  }
  return std::nullopt;
}

// The engine plays in rounds, and asks one seat in each. A seat's `outputs` have a null at the
// start and then an entry a round, which is null unless it was asked and replied.
class EngineLog {
 public:
  EngineLog(Element log, const BotLimits& limits, RefereeResult& result)
      : log_(log), limits_(limits), result_(result), seats_(result.seats.size()) {}

  void read(std::span<const std::string> exits) {
    for (std::size_t seat = 0; seat < seats_.size(); ++seat) {
      read_outputs(seat);
      read_errors(seat);
    }
    for_each_item(log_["tooltips"], [&](Element tooltip) { read_tooltip(tooltip); });
    // A round without any reply shows that some bot failed, even if no tooltip says which.
    const auto silences = rounds_ - std::ssize(answered_rounds_);
    const bool unexplained =
        silences > std::ranges::count(result_.seats, Blame::clock, &SeatResult::blame);
    for (std::size_t index = 0; index < seats_.size(); ++index) {
      SeatResult& seat = result_.seats[index];
      const std::string exit = index < exits.size() ? exits[index] : "";
      if (unexplained && !seat.fault && (seat.score == -1 || !exit.empty()))
        fail(index, FaultKind::timeout, "no reply");
      if (seat.blame == Blame::clock && !exit.empty()) {
        seat.fault = Fault{FaultKind::crash, exit + '.'};
        seat.blame = Blame::bot;
      }
      if (seat.fault) seat.fault->detail += log_ending(seats_[index].last_log_line);
    }
  }

 private:
  struct Seat {
    int replies = 0;
    std::int64_t last_reply_round = -1;
    std::vector<std::int64_t> reply_rounds;
    std::string last_log_line;
  };

  void read_outputs(std::size_t index) {
    Seat& seat = seats_[index];
    std::int64_t round = -1;
    for_each_item(log_["outputs"][std::to_string(index)], [&](Element output) {
      if (const std::optional<std::string_view> reply = text_of(output)) {
        ++seat.replies;
        seat.last_reply_round = round;
        seat.reply_rounds.push_back(round);
        answered_rounds_.insert(round);
        result_.moves = checksum(*reply, result_.moves + index);
      }
      ++round;
    });
    rounds_ = std::max(rounds_, round);
    result_.ticks = std::max(result_.ticks, seat.replies);
  }

  void read_errors(std::size_t index) {
    SeatResult& seat = result_.seats[index];
    Log log(limits_);
    const std::vector<std::int64_t>& replies = seats_[index].reply_rounds;
    std::int64_t round = -1;
    DataReader reader(result_.data, seat.data);
    for_each_item(log_["errors"][std::to_string(index)], [&](Element chunk) {
      const std::string_view text = text_of(chunk).value_or("");
      // A seat's ticks count its own replies.
      log.begin_tick(
          static_cast<int>(std::ranges::lower_bound(replies, round++) - replies.begin()));
      log.add(text);
      reader.add(text);
    });
    reader.finish();
    seats_[index].last_log_line = log.last_line();
    seat.notes = log.take();
  }

  void read_tooltip(Element tooltip) {
    const std::int64_t seat = integer_of(tooltip["event"]).value_or(-1);
    const std::string_view text = text_of(tooltip["text"]).value_or("");
    const std::optional<FaultKind> kind = fault_named_in(text);
    if (!kind || seat < 0 || seat >= std::ssize(seats_) || result_.seats[seat].fault) return;
    // Some games only warn of a bad move, and the bot plays on.
    const std::optional<std::int64_t> round = integer_of(tooltip["turn"]);
    if (round && *round < seats_[seat].last_reply_round) return;
    fail(seat, *kind, fmt::format("'{}'", excerpt(text, 200)));
  }

  void fail(std::size_t index, FaultKind kind, std::string_view words) {
    SeatResult& seat = result_.seats[index];
    const bool late = kind == FaultKind::timeout;
    seat.fault = Fault{kind, fmt::format("the referee's log says {}.", words)};
    seat.blame = late ? Blame::clock : Blame::bot;
    // A bad reply is among the seat's replies, and a late one is not.
    seat.fault_tick = std::max(seats_[index].replies - (late ? 0 : 1), 0);
    result_.ticks = std::max(result_.ticks, seat.fault_tick + 1);
  }

  Element log_;
  const BotLimits& limits_;
  RefereeResult& result_;
  std::vector<Seat> seats_;
  std::int64_t rounds_ = 0;
  std::set<std::int64_t> answered_rounds_;
};

}  // namespace

bool read_engine_log(RefereeResult& result, std::span<const std::string> exits,
                     const BotLimits& limits) {
  if (!trimmed(result.log).starts_with('{')) return false;
  thread_local simdjson::dom::parser parser;
  const Element log = parser.parse(result.log);
  if (const std::optional<std::string_view> cause = text_of(log["failCause"]))
    throw RefereeFailure{"failed, as its log says", std::string(*cause)};
  if (!log["tooltips"].is_array() && !log["errors"].is_object()) return false;
  EngineLog(log, limits, result).read(exits);
  return true;
}

}  // namespace agon::referees
