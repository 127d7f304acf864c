#include "live/high_scores.h"

#include <fmt/ranges.h>

#include <charconv>

#include "os/files.h"
#include "os/user_folders.h"
#include "runtime/checksum.h"
#include "runtime/text.h"

namespace agon::live {

std::optional<std::int64_t> enter_high_score(const Replay& replay, int seat) {
  std::string setup = fmt::format("{}\n{}", replay.settings, fmt::join(replay.bots, "\n"));
  // Commands before the first tick, such as those that build walls, are settings of a kind.
  for (const TimedEvent& event : replay.events) setup += event.tick == 0 ? event.json : "";
  const Path file = state_folder() / "high-scores" /
                    fmt::format("{}-{}", replay.game->name, hex(checksum(setup)));
  const std::string text = start_of_file(file, 32);
  std::optional<std::int64_t> best;
  if (std::int64_t kept = 0;
      std::from_chars(text.data(), text.data() + text.size(), kept).ec == std::errc{})
    best = kept;
  if (const std::int64_t score = replay.placings[seat].score; !best || score > *best) {
    std::error_code unknown;  // writing the file then says what is wrong
    create_directories(file.parent_path(), unknown);
    write_file(file, fmt::format("{}\n", score), IfExists::replace);
  }
  return best;
}

}  // namespace agon::live
