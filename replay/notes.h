#pragma once

#include <functional>
#include <optional>

#include "replay/replay.h"
#include "runtime/json.h"

// A seat's log and series, tick by tick.
namespace agon {

// Null if the seat left none.
const SeatNotes* notes_of(const Replay& replay, int seat);

// Viewers and reports draw it. It replaces the seat's series of that name.
void add_series(Replay& replay, int seat, Series series);

// Viewers and reports show it, and can jump to it.
void add_mark(Replay& replay, Mark mark);

std::string_view text_of_part(const BotNotes& notes, std::size_t part);

// What the bot logged while it chose in this state. Where the cap cut that out, the text says so.
std::string_view log_at(const BotNotes& notes, int tick);

// The latest tick up to this one for which `log_at` has any text.
std::optional<int> last_logged_tick(const BotNotes& notes, int tick);

// The latest sample up to this tick, or null.
const Sample* last_sample(const Series& series, int tick);

// Replaces each part of the log with what `change` makes of it.
void rewrite_log(BotNotes& notes, const std::function<std::string(std::string_view)>& change);

// Adds the notes of a later stretch of the same match.
void append_notes(BotNotes& notes, const BotNotes& later);

// The parts of the log and the series as one JSON object, which docs/replays.md describes. It is
// empty text if there are neither.
std::string by_tick_text(const BotNotes& notes);

// Reads that into notes that already have their log. Throws bad input if it does not fit them.
void read_by_tick(const Json& json, BotNotes& notes);

}  // namespace agon
