#include "replay/viewer/log_text.h"

#include <fmt/format.h>

#include "replay/notes.h"
#include "replay/viewer/console/registry.h"
#include "runtime/text.h"

namespace agon::viewer {
namespace {

// A page is laid out anew for each key.
constexpr std::size_t shown_log_bytes = 70'000;
constexpr std::size_t kept_log_rows = 12;

std::string_view ending_of(std::string_view log) {
  return log.substr(log.size() - std::min(log.size(), shown_log_bytes));
}

std::string log_heading(const Replay& replay, const SeatNotes& notes, int tick) {
  const std::string when = tick == LogPart::starting ? "Start" : fmt::format("Tick {}", tick);
  return fmt::format("{}. Log of {}", when, replay.bots[notes.seat]);
}

}  // namespace

void add_log_lines(ShownMatch& match, const Replay& replay, int seat) {
  const auto notes = std::ranges::find_if(replay.notes, [&](const SeatNotes& each) {
    return !each.log.empty() && (seat < 0 || seat == each.seat);
  });
  if (notes == replay.notes.end()) return;
  match.notes = split(ending_of(notes->log), '\n');
  match.notes_heading = "Log of " + replay.bots[notes->seat];
  if (notes->log_parts.empty()) return;
  match.notes_rows = std::min(match.notes.size(), kept_log_rows);
  match.notes.clear();
  if (const std::optional<int> tick = last_logged_tick(*notes, match.tick)) {
    match.notes_heading = log_heading(replay, *notes, *tick);
    match.notes = split(ending_of(log_at(*notes, *tick)), '\n');
  }
}

std::string logs_page(const Replay& replay, int tick) {
  std::string text;
  for (const auto& [at, seat, fault] : replay.forfeits) {
    add_line(text, fmt::format("{} forfeits at tick {} ({}): {}", replay.bots[seat], at,
                               name_of(fault.kind), fault.detail));
  }
  for (const SeatNotes& notes : replay.notes) {
    if (const std::optional<int> last = last_logged_tick(notes, tick)) {
      add_line(text, fmt::format("{}:\n{}", log_heading(replay, notes, *last),
                                 ending_of(log_at(notes, *last))));
    }
  }
  for (const SeatNotes& notes : replay.notes) {
    if (notes.log.empty()) continue;
    const bool is_whole = notes.log.size() <= shown_log_bytes;
    add_line(text, fmt::format("{} of {}{}:\n{}", is_whole ? "Log" : "End of the log",
                               replay.bots[notes.seat], is_whole ? "" : " (`logs` prints it all)",
                               ending_of(notes.log)));
  }
  return text;
}

}  // namespace agon::viewer
