#pragma once

#include "bots/redactor.h"
#include "report/report.h"
#include "runtime/json.h"

namespace agon::report {

// Makes what bots said fit to share. Every text of a bot's goes through here on its way to the
// page.
class BotText {
 public:
  BotText(const Definition& definition, const ReportPlan& plan);

  // The end of a log, as one text.
  [[nodiscard]] std::string log(std::string_view text, std::size_t limit) const;
  // A fault may quote the log.
  [[nodiscard]] std::string detail(std::string_view text) const;
  // A word such as a cause, which a referee may have taken from a bot.
  [[nodiscard]] std::string word(std::string_view text) const;

  // Leaves only what may be shared of the replay's logs, series and faults.
  void clean(Replay& replay) const;

 private:
  [[nodiscard]] std::string without_private_parts(std::string_view text) const;

  std::span<const Entrant> bots_;
  Redactor redactor_;
  bool no_logs_;
};

// Each seat's log, series and fault, for a clip. The ends of the logs take up to `limit` bytes, and
// so do the series, which are thinned out.
Json seats_json(const Replay& replay, std::size_t limit);

}  // namespace agon::report
