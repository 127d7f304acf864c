#include "games/battlesnake/review/blunder_suite.h"

#include "os/files.h"
#include "replay/position.h"
#include "runtime/text.h"

namespace agon::battlesnake::review {

BlunderSuite::BlunderSuite(Path path)
    : path_(std::move(path)),
      folder_(path_.parent_path() / (path_.stem().string() + "-positions")) {
  choose("file ending", path_.extension().string(), name_list(".toml"));
  require_new_file(path_);
  require_new_file(folder_);
}

void BlunderSuite::add(const Replay& replay, const Review& review,
                       std::optional<std::int64_t> match) {
  suite_.game = replay.game;
  for (const Blunder& blunder : review.blunders) {
    if (std::ssize(texts_) == suite_limit) return;
    const std::string file =
        fmt::format("{}tick{}-seat{}.json", match ? fmt::format("match{}-", *match) : "",
                    blunder.tick, blunder.seat);
    SuitePosition& listed = suite_.positions.emplace_back();
    listed.from = (folder_.filename() / file).string();
    listed.name = fmt::format("{}{} at tick {}", match ? fmt::format("match {}, ", *match) : "",
                              name_of(blunder.played), blunder.tick);
    for (const Move move : blunder.better)
      listed.best.push_back(fmt::format("\"{}\"", name_of(move)));
    Position position = position_at(replay, blunder.tick);
    position.you = blunder.seat;
    texts_.push_back(position_text(position, *replay.game));
  }
}

std::string BlunderSuite::write() const {
  if (texts_.empty()) return "So no suite was written.\n";
  create_directory(folder_);
  for (std::size_t index = 0; index < texts_.size(); ++index) {
    write_file(path_.parent_path() / suite_.positions[index].from, texts_[index]);
  }
  write_file(path_, suite_text(suite_));
  return fmt::format("{} has {}{}.\n", printable(path_.string()),
                     counted(std::ssize(texts_), "position", "positions"),
                     std::ssize(texts_) < suite_limit ? "" : ", the most that a suite takes");
}

}  // namespace agon::battlesnake::review
