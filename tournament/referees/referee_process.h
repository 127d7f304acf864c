#pragma once

#include "os/process.h"
#include "tournament/referees/result.h"

namespace agon::referees {

// When a referee counts as hung.
struct Patience {
  Duration idle;   // without any output, and with no work by it or by what it started
  Duration match;  // of waiting for it, in all
};

// A referee's program. Both of its streams are read all the time, so it never blocks on either.
class RefereeProcess {
 public:
  RefereeProcess(const Launch& launch, Patience patience);

  // Forgets what it printed, and how long it took, in an earlier match.
  void begin_match();

  void send(std::string_view bytes);

  // Waits until there is more in `output`. Returns false once it has exited and all is read.
  // Throws a RefereeFailure if it hangs, and an Error if agon is interrupted.
  bool read_more();
  // One step of that, which waits no longer than `longest`.
  void serve(Duration longest);
  // Takes what it has already written to standard error.
  void read_errors();
  [[nodiscard]] bool has_exited() const { return status_.has_value(); }

  // Reads to the end. Throws a RefereeFailure unless it then exits with status 0.
  void finish();

  // Whether it has read all that it was sent.
  [[nodiscard]] bool has_read_input() const {
    return unsent_.empty() && unread_bytes(process.input) == 0;
  }

  [[nodiscard]] RefereeFailure failure(std::string what, bool hung = false) const;
  [[nodiscard]] RefereeFailure early_exit(std::string_view before) const;

  Process process;
  // Of a flood, only the end is kept.
  std::string output;
  std::string errors;

 private:
  bool take(Descriptor& pipe, std::string& text);
  void look_for_hang();

  Patience patience_;
  std::string unsent_;
  std::optional<int> status_;
  bool has_news_ = false;
  Duration waited_{};
  Duration idle_{};
  Duration idle_at_last_look_{};
  Duration cpu_{};
};

}  // namespace agon::referees
