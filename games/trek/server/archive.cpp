#include "games/trek/server/archive.h"

#include "games/trek/server/log.h"
#include "os/files.h"
#include "replay/agr.h"
#include "runtime/error.h"

namespace agon::galaxy {

bool has_room_for_replays(const Path& folder) {
  std::error_code unknown;
  const std::filesystem::space_info disk = space(folder, unknown);
  return unknown || disk.available >= std::min<std::uintmax_t>(100 * mebibyte, disk.capacity / 20);
}

// A replay that has been renamed is no longer the master's.
std::set<int> Archive::games() const {
  std::set<int> numbers;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.path(), error)) {
    if (const auto game = file::game_in(entry.path().filename().string())) numbers.insert(*game);
  }
  return numbers;
}

int Archive::free_number(int last) const {
  const std::set<int> taken = games();
  return std::max(last, taken.empty() ? 0 : *taken.rbegin()) + 1;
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
  if (keep_) prune(*keep_);
}

bool Archive::write(const Round& round) const {
  const Path path = folder_.path() / file::replay(round.number());
  return attempt([&] {
    if (!has_room_for_replays(folder_.path())) {
      throw machine_failed(
          "{} was not saved, since the disk is nearly full. Delete old replays, or give "
          "--keep-replays.",
          path.string());
    }
    write_file(path, agr_text(round.replay()), IfExists::replace);
  });
}

void Archive::prune(int keep) const {
  std::set<int> games = this->games();
  std::error_code error;
  for (; std::ssize(games) > keep; games.erase(games.begin())) {
    const std::string name = file::replay(*games.begin());
    remove(folder_.path() / name, error);
    log_line(error ? fmt::format("cannot delete {}: {}", name, error.message())
                   : fmt::format("deleted {}, to keep the newest {}", name, keep));
  }
}

}  // namespace agon::galaxy
