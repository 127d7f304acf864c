#include "cli/live/galaxy/archive.h"

#include "cli/live/galaxy/log.h"
#include "replay/agr.h"

namespace agon::galaxy {

int Archive::free_number(int last) const {
  int number = last + 1;
  while (exists(folder_.path() / file::replay(number))) ++number;
  return number;
}

void Archive::keep_up_with(const Round& round) {
  if (writer_ && writer_->ended()) writer_.reset();
  // Each copy costs as much as the game is long, so they grow rarer.
  if (writer_ || round.tick() < saved_ticks_ + std::max(100, saved_ticks_ / 4)) return;
  saved_ticks_ = round.tick();
  attempt([&] { writer_.emplace([&](int /*report*/) { write(round); }); });
}

void Archive::save(const Round& round) {
  if (writer_) writer_->wait();
  saved_ticks_ = 0;
  if (write(round)) folder_.share(file::replay(round.number()));
}

bool Archive::write(const Round& round) const {
  const Path path = folder_.path() / file::replay(round.number());
  return attempt([&] { write_file(path, agr_text(round.replay()), IfExists::replace); });
}

}  // namespace agon::galaxy
