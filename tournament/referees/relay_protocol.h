#pragma once

#include "tournament/referees/referee_process.h"

// The lines of the ### protocol, as docs/referees.md gives it.
namespace agon::referees {

// One line from a referee.
struct RelayLine {
  enum class Kind { text, input, output, error, scores, end, unknown };

  Kind kind = Kind::text;
  int seat = 0;           // of input, output and error
  int count = 0;          // of output
  std::string_view rest;  // what follows those
};

// Throws a RefereeFailure if it names a seat that there is not, or lacks a number.
RelayLine parse_relay_line(std::string_view line, int seats);

// Takes what an error, scores or end line says into the result. `tick` is the turn that the seat of
// an error is at. Throws a RefereeFailure if the line makes no sense.
void take_verdict(const RelayLine& line, int tick, RefereeResult& result);

// Reads a referee's output line by line.
class LineReader {
 public:
  explicit LineReader(RefereeProcess& referee) : referee_(referee) {}

  // Without its line end, and valid until the next call. Throws a RefereeFailure if the referee
  // exits or hangs first.
  std::string_view next();

 private:
  RefereeProcess& referee_;
  std::size_t start_ = 0;
};

// A transcript has a line for each that went to the referee and each that came from it.
inline constexpr std::string_view sent_mark = "> ";
inline constexpr std::string_view received_mark = "< ";

}  // namespace agon::referees
