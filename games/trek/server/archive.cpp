#include "games/trek/server/archive.h"

#include "games/trek/server/log.h"
#include "os/files.h"
#include "replay/agr.h"
#include "runtime/error.h"

namespace agon::shared_trek {

bool has_room_for_replays(const Path& folder) {
  std::error_code unknown;
  const std::filesystem::space_info disk = space(folder, unknown);
  return unknown || disk.available >= std::min<std::uintmax_t>(100 * mebibyte, disk.capacity / 20);
}

// A replay that has been renamed is no longer the master's.
std::set<int> ReplayArchive::games() const {
  std::set<int> numbers;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.path(), error)) {
    if (const auto number = file::game_in(entry.path().filename().string()))
      numbers.insert(*number);
  }
  return numbers;
}

int ReplayArchive::highest_number() const {
  const std::set<int> taken = games();
  return taken.empty() ? 0 : *taken.rbegin();
}

void ReplayArchive::keep_up_with(const SharedGame& game) {
  if (writer_ && writer_->ended()) writer_.reset();
  // A copy takes time in proportion to the length of the game. Waiting until it has grown by a
  // quarter keeps the sum of all copies in proportion to it too.
  if (writer_ || game.tick() < saved_ticks_ + std::max(100, saved_ticks_ / 4)) return;
  saved_ticks_ = game.tick();
  attempt([&] { writer_.emplace([&](int /*report*/) { write(game); }); });
}

void ReplayArchive::save(const SharedGame& game) {
  if (writer_) writer_->wait();
  saved_ticks_ = 0;
  if (write(game)) folder_.share(file::replay(game.number()));
  if (keep_) prune(*keep_);
}

bool ReplayArchive::write(const SharedGame& game) const {
  const Path path = folder_.path() / file::replay(game.number());
  return attempt([&] {
    if (!has_room_for_replays(folder_.path())) {
      throw machine_failed(
          "{} was not saved, since the disk is nearly full. Delete old replays, or give "
          "--keep-replays.",
          path.string());
    }
    write_file(path, agr_text(game.replay()), IfExists::replace);
  });
}

void ReplayArchive::prune(int keep) const {
  std::set<int> games = this->games();
  std::error_code error;
  for (; std::ssize(games) > keep; games.erase(games.begin())) {
    const std::string name = file::replay(*games.begin());
    remove(folder_.path() / name, error);
    log_line(error ? fmt::format("cannot delete {}: {}", name, error.message())
                   : fmt::format("deleted {}, to keep the newest {}", name, keep));
  }
}

}  // namespace agon::shared_trek
