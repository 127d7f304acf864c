#include "tournament/referees/relay_protocol.h"

#include <charconv>
#include <cmath>

#include "runtime/error.h"
#include "runtime/text.h"

namespace agon::referees {
namespace {

constexpr int request_limit_lines = 10'000;
constexpr std::size_t relay_line_limit_bytes = 4 * mebibyte;

std::string_view take_word(std::string_view& text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text = trimmed(text.substr(word.size()));
  return word;
}

// The referees of old contests also report an ordinary death this way, as "Lost".
void take_error(const RelayLine& line, int tick, SeatResult& seat) {
  std::string_view rest = line.rest;
  const std::string_view kind = take_word(rest);
  const auto starts = [&](std::string_view word) { return starts_with_name(kind, word); };
  if (seat.fault || !(starts("Invalid") || starts("Illegal") || starts("Timeout"))) return;
  seat.fault =
      Fault{FaultKind::bad_reply, fmt::format("the referee says '{}'.", excerpt(line.rest, 200))};
  seat.fault_tick = tick;
}

void take_scores(std::string_view text, RefereeResult& result) {
  const RefereeFailure failure{
      fmt::format("wrote '###Scores {}', which is not a number for each seat", excerpt(text))};
  for (SeatResult& seat : result.seats) {
    const std::optional<long double> score = number_in(take_word(text));
    if (!score || std::abs(*score) > 9e18L) throw RefereeFailure(failure);
    seat.score = *score;
  }
  if (!text.empty()) throw RefereeFailure(failure);
}

void take_ranks(std::string_view groups, RefereeResult& result) {
  const RefereeFailure failure{
      fmt::format("wrote '###End {}', which does not list each seat once", excerpt(groups))};
  for (int rank = 1; !groups.empty(); ++rank) {
    for (const char digit : take_word(groups)) {
      const int seat = digit - '0';
      if (seat < 0 || seat >= std::ssize(result.seats) || result.seats[seat].rank)
        throw RefereeFailure(failure);
      result.seats[seat].rank = rank;
    }
  }
  for (SeatResult& seat : result.seats) {
    if (!seat.rank && !seat.fault) throw RefereeFailure(failure);
  }
}

}  // namespace

RelayLine parse_relay_line(std::string_view line, int seats) {
  using enum RelayLine::Kind;
  if (!line.starts_with("###")) return {};
  RelayLine parsed{.kind = unknown, .rest = line.substr(3)};
  const auto take_number = [&](int limit) {
    const std::string_view word = take_word(parsed.rest);
    int number = -1;
    const char* end = std::from_chars(word.data(), word.data() + word.size(), number).ptr;
    if (number >= 0 && number < limit && end == word.data() + word.size()) return number;
    throw RefereeFailure{fmt::format("wrote '{}', which makes no sense with {}", excerpt(line),
                                     counted(seats, "seat", "seats"))};
  };
  const std::string_view word = take_word(parsed.rest);
  for (const auto& [name, kind] : {std::pair{"Input", input},
                                   {"Output", output},
                                   {"Error", error},
                                   {"Scores", scores},
                                   {"End", end}}) {
    if (word == name) parsed.kind = kind;
  }
  if (parsed.kind == input || parsed.kind == output || parsed.kind == error)
    parsed.seat = take_number(seats);
  if (parsed.kind == output) parsed.count = take_number(request_limit_lines + 1);
  return parsed;
}

void take_verdict(const RelayLine& line, int tick, RefereeResult& result) {
  if (line.kind == RelayLine::Kind::error) take_error(line, tick, result.seats[line.seat]);
  if (line.kind == RelayLine::Kind::scores) take_scores(line.rest, result);
  if (line.kind == RelayLine::Kind::end) take_ranks(line.rest, result);
}

std::string_view LineReader::next() {
  std::string& text = referee_.output;
  std::size_t end = text.find('\n', start_);
  while (end == std::string::npos) {
    text.erase(0, std::exchange(start_, 0));
    const std::size_t searched = text.size();
    if (searched > relay_line_limit_bytes) throw referee_.failure("wrote an endless line");
    if (!referee_.read_more()) {
      if (text.empty()) throw referee_.early_exit(" before ###End");
      text += '\n';
    }
    end = text.find('\n', searched);
  }
  std::string_view line(&text[start_], end - start_);
  start_ = end + 1;
  if (line.ends_with('\r')) line.remove_suffix(1);
  return line;
}

}  // namespace agon::referees
