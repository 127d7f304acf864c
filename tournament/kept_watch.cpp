#include "tournament/kept_watch.h"

namespace agon {

KeptWatch::KeptWatch(Definition& definition) : held_(definition) {
  const auto is_kept = [](const Entrant& bot) { return !bot.kept.empty(); };
  if (std::ranges::none_of(definition.bots, is_kept)) return;
  hold_bots(held_, files_.emplace());
  for (int index = 0; index < std::ssize(definition.bots); ++index) {
    Entrant& bot = definition.bots[index];
    if (is_kept(bot)) bot.watch = files_->watch_of(index);
  }
}

void KeptWatch::require_frozen() {
  // A file that is only in doubt may be the bot's saved state.
  if (files_) static_cast<void>(files_->is_in_doubt());
}

}  // namespace agon
