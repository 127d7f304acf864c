#include "bots/entrant.h"
#include "bots/kinds.h"
#include "os/folder.h"
#include "runtime/checksum.h"
#include "runtime/text.h"

namespace agon {
namespace {

std::uint64_t add_file(std::uint64_t sum, const Path& file) {
  return checksum(read_bytes(file, "a bot's file", 4096 * mebibyte), sum);
}

std::uint64_t add_file_or_folder(std::uint64_t sum, const Path& path) {
  if (std::error_code unknown; !is_directory(path, unknown)) return add_file(sum, path);
  for (const auto& entry : entries_below(path)) {
    sum = checksum(entry.path().lexically_relative(path).native(), sum);
    if (entry.is_symlink()) {
      sum = checksum(read_symlink(entry).native(), sum);
    } else if (entry.is_regular_file()) {
      sum = add_file(sum, entry);
    }
  }
  return sum;
}

}  // namespace

std::string fingerprint(const Game& game, const Entrant& entrant) {
  const BotKind& kind = kind_of(game, entrant);
  std::uint64_t sum = checksum("");
  if (kind.files != nullptr) {
    for (const Path& path : kind.files(entrant)) sum = add_file_or_folder(sum, path);
  }
  for (const Path& file : entrant.files) sum = add_file_or_folder(sum, entrant.folder / file);
  return hex(sum);
}

}  // namespace agon
